import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { runGit } from "../../core/ask-git.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { textIfReadable } from "../../core/read-text.ts";

/** Whether a teammate on Linux can run `file` by its name. Windows has no such bit, so there git's record tells. */
export function isExecutable(file: string): boolean {
  if (!IS_WINDOWS) return ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;
  const { stdout: staged } = runGit(dirname(file), ["ls-files", "--stage", "--", basename(file)]);
  return staged ? staged.startsWith("100755") : Boolean(textIfReadable(file)?.startsWith("#!"));
}
