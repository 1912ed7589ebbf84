import type { SimpleCommand } from "../shell/types.ts";
import { show } from "../shell/word.ts";
import { textReaders } from "./programs/text.ts";
import { lookUpReader, type Reader, type Table, whyNotReading } from "./reader.ts";

let table: Table | undefined;

export function basicReader(name: string): Reader | undefined {
  table ??= textReaders();
  return lookUpReader(table, name);
}

/** Why the command is not a builtin or text filter that only reads; undefined when it is. */
export function whyNotBasicReader(command: SimpleCommand): string | undefined {
  return whyNotReader(command, basicReader);
}

export function whyNotReader(
  command: SimpleCommand,
  find: (name: string) => Reader | undefined,
): string | undefined {
  const why = explain(command, find);
  return why && `${show(command.words)}: ${why}`;
}

function explain(command: SimpleCommand, find: (name: string) => Reader | undefined): string | undefined {
  if (!command.name) return "which program it runs cannot be told; spell its name out";
  if (command.wrappers.some((name) => name === "sudo" || name === "doas"))
    return "it runs as another user; leave out sudo";
  const reader = find(command.name);
  return reader
    ? whyNotReading(reader, command)
    : `${show(command.name)} is not a program known to only read`;
}
