// V8 compiles a regular expression when it is first used. That can take a time exponential in the number
// of its groups, as for `(a*|b*)` written forty times, and no deadline of the same process can end it.
import { rememberedByText } from "./remembered.ts";

const QUICK_WAYS = 1e7;
/** V8 writes a repeated group out up to this often. */
const MAX_UNROLLED = 6;
const TRIAL_MS = 3000;
/** Text with and without wide characters gets code of its own. */
const TRIAL = `const [source, flags] = JSON.parse(require("fs").readFileSync(0, "utf8"));
for (const text of ["", "\\u0100"]) new RegExp(source, flags).test(text);`;

/** At least as many as there are ways through its groups. */
function waysThrough(source: string): number {
  const marks = source.replace(/\\./gs, "");
  const count = (mark: string) => marks.split(mark).length - 1;
  return (count("|") + 2) ** (count("(") * (/\)[{+]/.test(marks) ? MAX_UNROLLED : 1));
}

const failsTrial = rememberedByText((input) => {
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  return (
    spawnSync(process.execPath, ["-e", TRIAL], { input, timeout: TRIAL_MS, killSignal: "SIGKILL" }).status !==
    0
  );
});

/** Ask this before using an expression that is not our own. An intricate one is tried in another process. */
export function isSlowToCompile({ source, flags }: RegExp): boolean {
  return waysThrough(source) > QUICK_WAYS && failsTrial(JSON.stringify([source, flags]));
}
