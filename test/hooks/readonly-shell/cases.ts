import { readFileSync } from "node:fs";
import { join } from "node:path";
import { judgeShell } from "../../../src/hooks/readonly-shell/judge.ts";
import { ROOT } from "../../support/scratch.ts";

export const FIXTURES = join(ROOT, "test/fixtures/readonly-shell");

export function commandsIn(file) {
  return readFileSync(join(FIXTURES, file), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => line.replaceAll("⏎", "\n"));
}

export function reasonFor(command, { cwd = FIXTURES, isPowerShell = false, ...policy } = {}) {
  const call = { tool: isPowerShell ? "PowerShell" : "Bash", input: { command }, cwd };
  return judgeShell(call, { allow: [], deny: [], readers: true, ...policy });
}

/** The reasons given for commands that should have passed. */
export const blockedOf = (commands, options) =>
  commands.flatMap((command) =>
    reasonFor(command, options) ? `${command} => ${reasonFor(command, options)}` : [],
  );

export const passedOf = (commands, options) => commands.filter((command) => !reasonFor(command, options));
