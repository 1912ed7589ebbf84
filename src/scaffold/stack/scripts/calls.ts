import { bareName } from "../../../programs/registry.ts";
import { hasOption, optionValues, parseOptions } from "../../../shell/options.ts";
import type { SimpleCommand } from "../../../shell/types.ts";
import { composerScripts, denoTasks, goTask, melos, pixi } from "../runners/declared.ts";
import { just } from "../runners/just.ts";
import { make } from "../runners/make.ts";
import { mise, miseName } from "../runners/mise.ts";
import { packageScripts, taskGraph } from "../runners/packages.ts";
import { mage, mixAliases } from "../runners/programs.ts";
import { hatch, pdmScripts, poe } from "../runners/pyproject.ts";
import { nox, tox } from "../runners/python.ts";
import type { Runner } from "../runners/runner.ts";

/** A program that starts scripts. Any of its operands may name one: a wrong guess only follows too much. */
interface Caller {
  programs: string[];
  runners: Runner[];
  /** It starts scripts only with one of these words. */
  after?: string[];
  /** Its own subcommands, which start no script of the same name. */
  builtIn?: string[];
  /** Options whose value is the folder to run in, the packages to run in, or a list of scripts. */
  folder?: string[];
  filter?: string[];
  named?: string[];
  /** Words or options with which it runs in every package; `true` if it always does. */
  everywhere?: string[] | true;
}

const PACKAGES = [packageScripts];
const INSTALLS = ["ci", "install", "audit", "outdated", "pack", "exec"];

// biome-ignore format: a table
const CALLERS: Caller[] = [
  { programs: ["npm"], runners: PACKAGES, after: ["run", "run-script", "test"], folder: ["--prefix", "-C"], filter: ["-w", "--workspace"], everywhere: ["--workspaces", "-ws"] },
  { programs: ["pnpm"], runners: PACKAGES, builtIn: INSTALLS, folder: ["-C", "--dir"], filter: ["-F", "--filter"], everywhere: ["-r", "--recursive", "recursive", "-w"] },
  { programs: ["yarn"], runners: PACKAGES, builtIn: INSTALLS, folder: ["--cwd"], everywhere: ["workspace", "workspaces"] },
  { programs: ["bun"], runners: PACKAGES, builtIn: [...INSTALLS, "test", "build"], folder: ["--cwd"], filter: ["-F", "--filter"], everywhere: ["--workspaces"] },
  { programs: ["node"], runners: PACKAGES, after: ["--run"], named: ["--run"] },
  { programs: ["run-s", "run-p", "npm-run-all", "npm-run-all2", "nr", "run"], runners: PACKAGES },
  { programs: ["turbo", "nx", "lerna"], runners: [packageScripts, taskGraph], named: ["-t", "--target", "--targets"], everywhere: true },
  { programs: ["make", "gmake"], runners: [make], folder: ["-C", "--directory"] },
  { programs: ["just"], runners: [just] },
  { programs: ["task"], runners: [goTask], folder: ["-d", "--dir"] },
  { programs: ["mise"], runners: [mise], folder: ["-C", "--cd"] },
  { programs: ["composer"], runners: [composerScripts], builtIn: INSTALLS, folder: ["-d", "--working-dir"] },
  { programs: ["deno"], runners: [denoTasks, packageScripts], after: ["task"], folder: ["--cwd"], everywhere: ["-r", "--recursive", "--filter", "-f"] },
  { programs: ["melos"], runners: [melos], builtIn: ["exec"] },
  { programs: ["pixi"], runners: [pixi], after: ["run"], named: ["-e", "--environment"] },
  { programs: ["mage"], runners: [mage] },
  { programs: ["mix"], runners: [mixAliases] },
  { programs: ["pdm"], runners: [pdmScripts] },
  { programs: ["poe"], runners: [poe] },
  { programs: ["hatch"], runners: [hatch], after: ["run"] },
  { programs: ["tox"], runners: [tox], named: ["-e"] },
  { programs: ["nox"], runners: [nox], named: ["-s", "-e", "--session", "--sessions"] },
];

export interface Call {
  runners: Runner[];
  /** `*` in one is any text. */
  names: string[];
  folder?: string;
  /** Names or paths of packages; `*` for all of them. */
  packages: string[];
}

/** The scripts that a command may start. */
export function callOf(command: SimpleCommand): Call | undefined {
  const program = bareName(command);
  const caller = CALLERS.find(({ programs }) => programs.includes(program));
  if (!caller) return undefined;
  const { runners, after, builtIn = [], folder = [], filter = [], named = [], everywhere = [] } = caller;
  const end = command.args.findIndex(({ text }) => text === "--");
  const args = end < 0 ? command.args : command.args.slice(0, end);
  const parsed = parseOptions(args, { valued: [...folder, ...filter, ...named] });
  const hasAny = (words: string[]) =>
    hasOption(parsed, words) || args.some(({ text }) => words.includes(text));
  if ((after && !hasAny(after)) || builtIn.includes(parsed.operands[0]?.text ?? "")) return undefined;
  const names = [...parsed.operands, ...optionValues(parsed, named)].flatMap(({ known, text, glob }) => {
    // pnpm takes /a pattern/, and nx project:target.
    if (/^\/.+\/$/.test(text)) return [`${/^\/\^?([\w:-]*)/.exec(text)?.[1]}*`];
    const written = glob ?? (known || !text ? text : `${text}*`);
    return written
      .split(/[\s,]+/)
      .flatMap((name) =>
        program === "nx" ? [name, ...name.split(":")] : [program === "mise" ? miseName(name) : name],
      );
  });
  const isEverywhere = everywhere === true || hasAny(everywhere);
  const packages = optionValues(parsed, filter).map(({ known, text }) => (known ? text : "*"));
  const [dir] = optionValues(parsed, folder);
  return {
    runners,
    names,
    folder: dir?.known ? dir.text : undefined,
    packages: packages.length > 0 ? packages : isEverywhere || dir?.known === false ? ["*"] : [],
  };
}
