import { rememberedByText } from "../core/remembered.ts";
import { type ParsedOptions, parseOptions } from "../shell/options.ts";
import type { SimpleCommand } from "../shell/types.ts";
import { builtins } from "./entries/builtins.ts";
import { filePrograms } from "./entries/files.ts";
import { findPrograms } from "./entries/find/entry.ts";
import { git } from "./entries/git/entry.ts";
import { searchPrograms } from "./entries/grep.ts";
import { shells } from "./entries/shells.ts";
import { textPrograms } from "./entries/text.ts";
import { toolTables } from "./entries/tools.ts";
import { wrappers } from "./entries/wrappers.ts";
import type { Program, Table } from "./program.ts";

/** A call builds only the tables up to its own programs, so the usual ones come first. */
const EVERYDAY_TABLES: Table[] = [
  builtins,
  git,
  textPrograms,
  searchPrograms,
  shells,
  wrappers,
  filePrograms,
  findPrograms,
];

export function allPrograms(): Program[] {
  return [...EVERYDAY_TABLES, ...toolTables()].flatMap((table) => table());
}

/** How many tables are in `byName`. Infinity for all. */
let built = 0;
const byName = new Map<string, Program>();

/** The entry for exactly this name. Only this may let a command pass: `./cat` is not `cat`. */
export const programNamed = rememberedByText((typed): Program | undefined => {
  const name = typed.replace(/^(python3|pip3)\.\d+$/, "$1");
  while (!byName.has(name) && built < Infinity) {
    const table = EVERYDAY_TABLES[built] ?? toolTables()[built - EVERYDAY_TABLES.length];
    for (const program of [table?.() ?? []].flat()) {
      for (const each of [...program.names, ...(program.aliases ?? [])]) byName.set(each, program);
    }
    // Only now, since a deadline may end this half way.
    built = table ? built + 1 : Infinity;
  }
  return byName.get(name);
});

/** The entry for the program that the command probably runs, wherever it is installed. Good only for blocking. */
export const programOf = ({ name = "" }: Pick<SimpleCommand, "name">) => likelyProgram(name);

const likelyProgram = rememberedByText((typed): Program | undefined => {
  const name = bare(typed);
  const exact = programNamed(name.startsWith("git-") ? "git-" : name);
  if (exact) return exact;
  const unversioned = programNamed(name.replace(/(?<![\d.])[\d.]+$/, ""));
  const family = programNamed(name.split(/[._]/, 1)[0] ?? "");
  return unversioned?.language ? unversioned : family?.takesSuffix ? family : undefined;
});

/** The program's name without its folder, case, `.exe`, `.cmd` or `@version`; empty if unknown. */
export const bareName = ({ name = "" }: Pick<SimpleCommand, "name">) => bare(name);

const bare = rememberedByText((name) => {
  return name
    .slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1)
    .toLowerCase()
    .replace(/(\.(exe|cmd|bat)|@[\w.]+)$/, "");
});

export const allowRuleOf = (name = "") => programNamed(name)?.whenAllowed ?? {};

export function usualName(name: string): string {
  const { names, aliases } = programNamed(name) ?? {};
  return (aliases?.includes(name) && names?.[0]) || name;
}

export function optionsOf(command: SimpleCommand): ParsedOptions {
  return parseOptions(command.args, programOf(command)?.options);
}
