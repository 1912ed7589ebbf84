import type { Checkout } from "../../core/checkout.ts";
import { HOME_MARK, joinTyped, spelled } from "../../core/path-spelling.ts";
import { realPath, resolved } from "../../core/real-paths.ts";
import { Refusal } from "../../core/refusal.ts";
import { type Call, requiredInput } from "../runtime/payload.ts";

/** The file that a Write, Edit or NotebookEdit call names; undefined for any other tool. */
export function writtenFile(call: Call): string | undefined {
  if (call.tool && !/^(write|edit|multiedit|notebookedit)$/i.test(call.tool)) return undefined;
  const isNotebook = call.tool ? /^notebook/i.test(call.tool) : "notebook_path" in call.input;
  const file = requiredInput(call, isNotebook ? "notebook_path" : "file_path");
  if (!file.trim()) throw new Refusal("the call names no file");
  return file;
}

/** `file` as written but absolute, and each place that it can lead to: `..` after a link has two. */
export function locate(file: string, checkout: Checkout): { written: string; real: string[] } {
  const absolute = spelled(
    joinTyped(
      checkout.cwd,
      file.trim().replace(HOME_MARK, () => checkout.home),
    ),
  );
  const written = resolved(absolute);
  return { written, real: (written === absolute ? [written] : [written, absolute]).map(realPath) };
}
