import type { Command } from "commander";
import { COMMANDS } from "../command-list.ts";
import { columns } from "../output.ts";

export function define(command: Command): void {
  command.addHelpText(
    "after",
    `\nCommands:\n${columns(Object.entries(COMMANDS).map((row) => ["", ...row])).join("\n")}`,
  );
}
