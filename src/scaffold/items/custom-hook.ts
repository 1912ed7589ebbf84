// The script, cases and wiring that `hook --new` starts a hook with.
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { ATTACHABLE_EVENTS } from "../../client/attachments.ts";
import { isToolEvent } from "../../client/events.ts";
import { packageFile } from "../../core/package-file.ts";
import { type Case, SHELL_MATCHER } from "../../hooks/shared/kit-hook.ts";
import { matchingBothShells } from "../both-shells.ts";
import type { HookUse, Item } from "./item.ts";
import { caseFile } from "./kit-use.ts";

const API = "hook-api.cjs";
const API_TYPES = "hook-api.d.cts";

const SCAFFOLDS = {
  node: { extension: "cjs", runner: "node", libraries: [API] },
  bash: { extension: "sh", runner: "bash", libraries: undefined },
  python: { extension: "py", runner: "python3", libraries: undefined },
  zx: { extension: "mjs", runner: "node", libraries: [API, "zx.cjs"] },
};
export const LANGUAGES = Object.keys(SCAFFOLDS) as (keyof typeof SCAFFOLDS)[];

/** `tool` is one that its matcher fits, for its cases. */
export const CUSTOM_HOOK = v.object({
  language: v.picklist(LANGUAGES),
  event: v.picklist(ATTACHABLE_EVENTS),
  matcher: v.optional(v.string()),
  tool: v.optional(v.string()),
});
export type CustomHook = v.InferOutput<typeof CUSTOM_HOOK>;

const ON_STOP = {
  rule: `  // Without this test, the agent could be sent back for ever.
  if (payload.stop_hook_active) return;
  if (payload.last_assistant_message?.includes("TODO"))
    return { block: "Your report has a TODO. Finish that first." };
`,
  cases: [
    { payload: { last_assistant_message: "Done." }, expect: "pass" },
    { payload: { last_assistant_message: "TODO: tests" }, expect: "block", reason: "Finish that first" },
    { payload: { last_assistant_message: "TODO: tests", stop_hook_active: true }, expect: "pass" },
  ],
};

/** The body of `decide`, for the events that only a script over the API serves. */
const EXAMPLES: Partial<Record<CustomHook["event"], { rule: string; cases: Case[] }>> = {
  Stop: ON_STOP,
  SubagentStop: ON_STOP,
  SessionStart: {
    rule: "  return { context: `This session began in ${payload.cwd}.` };\n",
    cases: [{ payload: { source: "startup" }, expect: "pass", context: "This session began in" }],
  },
};

export function servesEvent({ language, event }: CustomHook): boolean {
  return SCAFFOLDS[language].libraries !== undefined || !(event in EXAMPLES);
}

function casesOf({ event, tool = "Bash" }: CustomHook): Case[] {
  const call = (text: string): Case => {
    if (event === "UserPromptSubmit") return { payload: { prompt: `Read ${text}` } };
    return tool === "Bash" ? { command: `cat ${text}` } : { tool, input: { file_path: text } };
  };
  return (
    EXAMPLES[event]?.cases ?? [
      { ...call("README.md"), expect: "pass" },
      { ...call("DO-NOT-TOUCH"), expect: "block", exit: 2, reason: "Leave that alone" },
    ]
  );
}

const scaffold = (name: string) => readFileSync(packageFile(`templates/scaffolds/${name}`), "utf8");

function scriptOf({ language, event }: CustomHook): string {
  const text = scaffold(`${language}.${SCAFFOLDS[language].extension}`);
  if (event === "PreToolUse") return text;
  // Only a call that has yet to run can be asked about.
  const plain = text.replace(/^ {2}if \(call\.runs.*\n/m, "").replace("(payload, call)", "(payload)");
  const rule = EXAMPLES[event]?.rule;
  if (rule) return plain.replace(/(?<=\(payload\) => \{\n)[\s\S]*(?=^\};)/m, () => rule);
  return event === "UserPromptSubmit" ? plain.replace("tool_input", "prompt") : plain;
}

/** A script is the user's from the start, so `earlier`, the item that first wrote it, keeps its text. */
export function customParts(
  hook: string,
  agent: HookUse["agent"],
  custom: CustomHook,
  earlier: Item | undefined,
): Pick<Item, "files" | "hooks" | "libraries"> {
  const { language, event } = custom;
  const { extension, runner } = SCAFFOLDS[language];
  const script = `${hook}.${extension}`;
  const path = `hooks/${script}`;
  const matcher = isToolEvent(event) ? matchingBothShells(custom.matcher ?? SHELL_MATCHER) : undefined;
  const use: HookUse = { script, runner, guard: true, event, matcher, timeout: 10, agent };
  const written = earlier?.files.find((file) => file.path === path);
  const { libraries } = written && earlier ? earlier : SCAFFOLDS[language];
  return {
    files: [
      { path, text: written?.text ?? scriptOf(custom), executable: true },
      caseFile(hook, use, casesOf(custom)),
      ...(libraries?.includes(API) ? [{ path: `hooks/${API_TYPES}`, text: scaffold(API_TYPES) }] : []),
    ],
    hooks: [use],
    libraries,
  };
}
