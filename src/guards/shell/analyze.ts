import { followShell } from "./follow.ts";
import { readPlain } from "./plain.ts";
import type { Analysis, ShellOptions } from "./types.ts";

/** Everything that a Bash command could run, open or set. It runs nothing and never throws. */
export function analyzeShell(text: string, options: ShellOptions = {}): Analysis {
  return readPlain(text, options) ?? followShell(text, options);
}
