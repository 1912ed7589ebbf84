// What a call does: the commands that it runs, in canonical form, and the files that it changes.
import type { Checkout } from "../../core/checkout.ts";
import { MIB, textIfReadable } from "../../core/read-text.ts";
import { isRecord } from "../../core/record.ts";
import type { FileChange } from "../../programs/changed/file-change.ts";
import { DEADLINE_SECONDS, withDeadline } from "../runtime/deadline.ts";
import { type Call, shellCommand } from "../runtime/payload.ts";
import type { ShellEffects } from "./shell-effects.ts";
import { locate, writtenFile } from "./tool-paths.ts";

export interface Effects {
  /** Undefined for a tool that runs no command. */
  shell?: ShellEffects;
  /** Worked out when first asked for. */
  changes(): FileChange[];
}

const MAX_FILE_BYTES = 8 * MIB;

const textOf = (value: unknown) => (typeof value === "string" ? value : "");

/** The whole file before and after, so that text which an edit completes is seen. */
function editedText({ input }: Call, path: string): ReturnType<FileChange["text"]> {
  const before = textIfReadable(path, MAX_FILE_BYTES) ?? "";
  if ("content" in input) return { before, after: textOf(input.content) };
  if ("new_source" in input) return { before: "", after: textOf(input.new_source) };
  const edits = (Array.isArray(input.edits) ? input.edits : [input]).filter(isRecord);
  const text = { before, after: before };
  for (const edit of edits) {
    const [from, to] = [textOf(edit.old_string), textOf(edit.new_string)];
    if (from && text.after.includes(from)) {
      text.after = edit.replace_all ? text.after.split(from).join(to) : text.after.replace(from, () => to);
    } else {
      // The client also finds text that differs in its quotes or line ends.
      text.before += `\n${from}`;
      text.after += `\n${to}`;
    }
  }
  return text;
}

function fileEffectsOf(call: Call, checkout: Checkout): Effects {
  const file = writtenFile(call);
  if (file === undefined) return { changes: () => [] };
  const { written, real } = locate(file, checkout);
  const paths = [...new Set([written, ...real])];
  // Only an adapter sets it, for a patch that deletes the file.
  const deletes = call.input.deletes === true && Boolean(checkout.env.GUARDED_TOOL);
  return {
    changes: () => [{ paths, deletes, isByHand: true, text: () => editedText(call, written) }],
  };
}

/** Throws a Refusal for a command line that cannot be read. */
export type EffectsReader = (call: Call, checkout: Checkout) => Effects;

/** Loads the shell parser, and gives a function that needs no more waiting. */
export async function loadEffectsReader(): Promise<EffectsReader> {
  const { shellEffectsOf } = await import("./shell-effects.ts");
  return (call, checkout) => {
    if (shellCommand(call) === undefined) return fileEffectsOf(call, checkout);
    const shell = withDeadline(DEADLINE_SECONDS, () => shellEffectsOf(call, checkout));
    return { shell, changes: shell.changes };
  };
}

/** The shell parser is loaded only for a shell call. */
export async function effectsReaderFor(call: Call): Promise<EffectsReader> {
  return shellCommand(call) === undefined ? fileEffectsOf : loadEffectsReader();
}

export async function effectsOf(call: Call, checkout: Checkout): Promise<Effects> {
  return (await effectsReaderFor(call))(call, checkout);
}
