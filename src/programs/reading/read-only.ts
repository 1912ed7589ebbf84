import type { SimpleCommand } from "../../shell/types.ts";
import { show } from "../../shell/word.ts";
import { argumentsFit } from "../forms.ts";
import { programNamed } from "../registry.ts";
import { whyNotReading } from "./rule.ts";

/** The folder of a program that the project has installed. */
export const IN_NODE_MODULES = /^(\.\.?\/)*node_modules\/\.bin\/(?=\w[\w-]*$)/;
export const IN_VENV = /^(\.\.?\/)*\.?venv\/bin\/(?=\w[\w.-]*$)/;

/** Why the command is not one that only reads; undefined when it is. */
export function whyNotReadOnly(command: SimpleCommand): string | undefined {
  const why = explain(command);
  return why && `${show(command.words)}: ${why}`;
}

function explain(command: SimpleCommand): string | undefined {
  const { name, wrappers } = command;
  if (!name) return "which program it runs cannot be told; spell its name out";
  if (wrappers.some(elevates)) return "it runs as another user; leave out sudo";
  const about = programNamed(name.replace(IN_NODE_MODULES, "").replace(IN_VENV, ""))?.about;
  if (about && argumentsFit(command, about)) return undefined;
  const rule = readerFor(name);
  return rule ? whyNotReading(rule, command) : `${show(name)} is not a program known to only read`;
}

export const readerFor = (name: string) => programNamed(name)?.reads;
export const elevates = (name: string) => programNamed(name)?.elevates === true;
