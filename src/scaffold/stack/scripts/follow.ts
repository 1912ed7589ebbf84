import { findCheckout } from "../../../core/checkout.ts";
import { pathFrom } from "../../../core/paths.ts";
import { homeOf } from "../../../core/platform.ts";
import { textIfReadable } from "../../../core/read-text.ts";
import { fitsWildcard } from "../../../core/wildcard.ts";
import { analyzeShell } from "../../../programs/analyze.ts";
import type { CommandLine } from "../../../programs/command-line.ts";
import { patternsOf } from "../../../programs/paths/patterns.ts";
import { whyNotReadOnly } from "../../../programs/reading/read-only.ts";
import type { SimpleCommand } from "../../../shell/types.ts";
import { show } from "../../../shell/word.ts";
import type { Folder } from "../folder.ts";
import { packagesOf } from "../runners/packages.ts";
import type { Runner } from "../runners/runner.ts";
import { unique } from "../toolchain.ts";
import { type Call, callOf } from "./calls.ts";
import { carriedBy, shellFileOf, withDefaults, withPlainName } from "./carried.ts";
import { REWRITING_VARIABLE } from "./writers.ts";
import { harms, isKept, writes } from "./writes.ts";

/** Pieces of shell code behind one command; far above the largest monorepo's. */
const MAX_STEPS = 20_000;

/** What a command comes to, through all the scripts that it starts. */
export interface Outcome {
  /** Why a read-only agent may not have it, as a clause. */
  writes?: string;
  /** Why no hook may run it unasked. */
  harms?: string;
  /** The commands at the end of it, apart from those that only read. */
  tools: SimpleCommand[];
}

type Step = { folder: Folder } & ({ code: string } | { runner: Runner; name: string });
type Finding = Outcome & { next: Step[] };

/** Follows the repo's scripts by reading them. It runs none. */
export class Follower {
  readonly #root: Folder;
  /** Every folder that a command can be pointed at. */
  readonly everywhere: Folder[];
  readonly #findings = new Map<string, Finding>();
  #checkout: CommandLine["checkout"] | undefined;

  constructor(root: Folder, folders: Folder[]) {
    this.#root = root;
    this.everywhere = unique([...folders, ...folders.flatMap(packagesOf)]);
  }

  /** `steps` grows as they lead to others. */
  follow(steps: Step[]): Outcome {
    const seen = new Set<string>();
    const outcome: Outcome = { tools: [] };
    for (const step of steps) {
      const key = `${step.folder.path}\0${"code" in step ? step.code : `${step.runner.name}\0${step.name}`}`;
      if (seen.has(key)) continue;
      if (seen.add(key).size > MAX_STEPS)
        return { writes: "it starts too many scripts to follow", ...outcome };
      const finding = this.#findings.get(key) ?? this.#examine(step);
      this.#findings.set(key, finding);
      const place = step.folder.path && ` in ${step.folder.path}`;
      if (finding.writes) outcome.writes ??= finding.writes + place;
      if (finding.harms) outcome.harms ??= finding.harms + place;
      outcome.tools.push(...finding.tools);
      steps.push(...finding.next);
    }
    return outcome;
  }

  #examine(step: Step): Finding {
    if ("code" in step) return this.#examineCode(step.code, step.folder);
    const { runner, name, folder } = step;
    const owner = runner.homeOf?.(name, folder) ?? folder;
    if (owner !== folder) return { tools: [], next: [{ ...step, folder: owner }] };
    const scripts = runner.read(folder)?.scripts ?? new Map();
    if (name.includes("*")) {
      const names = [...scripts.keys()].filter((each) => !each.includes("*") && fitsWildcard(name, each));
      return { tools: [], next: names.map((each) => ({ ...step, name: each })) };
    }
    // In Make's pattern rules, % is any text.
    const rule = () =>
      [...scripts].find(([each]) => /\w.*%|%.*\w/.test(each) && fitsWildcard(each.replace("%", "*"), name));
    const { run = [], needs = [], dir = "." } = scripts.get(name) ?? rule()?.[1] ?? {};
    const [home = folder] = folder.glob(dir);
    const next = [
      ...run.map((code: string) => ({ code, folder: home })),
      ...needs.map((each: string) => ({ ...step, name: each })),
    ];
    return { tools: [], next };
  }

  #examineCode(code: string, folder: Folder): Finding {
    const root = this.#root.absolute;
    this.#checkout ??= { ...findCheckout({ cwd: root }, root, { HOME: homeOf() }), root };
    const options = { cwd: folder.absolute, variables: { HOME: this.#checkout.home } };
    const analysis = analyzeShell(code, options, ["transparent", "launcher", "module"]);
    const line = { ...analysis, checkout: this.#checkout, pathsSeen: 0 };
    const finding: Finding = { tools: [], next: [] };
    if (analysis.problems.some(({ kind }) => kind === "unreadable"))
      return { ...finding, writes: `${show(code)} cannot be read` };
    const defaulted = withDefaults(code);
    if (defaulted !== code) finding.next.push({ code: defaulted, folder });
    const variable = analysis.assignments.find(
      ({ name, value }) =>
        REWRITING_VARIABLE.test(name) && /^(1|true|always)$/.test(value.text) && !name.includes("NO_"),
    );
    if (variable) finding.writes = `it sets ${variable.name}`;
    const redirect = analysis.redirects.find(
      ({ mode, path, cwd }) =>
        mode !== "read" && patternsOf(path, line).some((each) => isKept(each, cwd, root)),
    );
    if (redirect) finding.writes ??= `it writes ${show([redirect.path])}`;
    const folderOf = ({ cwd = folder.absolute }: SimpleCommand) =>
      this.#root.glob(pathFrom(root, cwd))[0] ?? folder;
    // To the analyser, `pdm run lint` launches a program of that name.
    for (const launcher of analysis.unwrapped) {
      const call = callOf(launcher);
      if (call?.names.length)
        finding.next.push(...this.#stepsOf({ ...call, names: call.names.slice(0, 2) }, folderOf(launcher)));
    }
    for (const typed of analysis.commands) {
      const here = folderOf(typed);
      const command = withPlainName(typed);
      if (!finding.writes && writes(command, line, here)) finding.writes = `it runs ${show(typed.words)}`;
      if (harms(command)) finding.harms ??= `it runs ${show(typed.words)}`;
      if (whyNotReadOnly(command) === undefined) continue;
      const call = callOf(command);
      const started = call ? this.#stepsOf(call, here) : [];
      const file = shellFileOf(typed, [here, folder, this.#root]);
      const script = file && textIfReadable(file);
      const inner = [
        ...(started.length > 0 ? [] : carriedBy(command)),
        ...(script ? [script.replaceAll("\r\n", "\n")] : []),
      ];
      finding.next.push(...started, ...inner.map((each) => ({ code: each, folder: here })));
      if (started.length === 0 && !script) finding.tools.push(command);
    }
    return finding;
  }

  #stepsOf({ runners, names, folder: path = ".", packages }: Call, here: Folder): Step[] {
    const [start = here] = here.glob(path);
    const isChosen = (folder: Folder, filter: string) =>
      [folder.path, folder.parsed("package.json", "JSON").name].includes(filter.replace(/^\.\//, ""));
    // A filter that is no package's plain name or path may choose any of them.
    const chosen = packages.flatMap((filter) => {
      const exact = this.everywhere.filter((folder) => isChosen(folder, filter));
      return exact.length > 0 ? exact : this.everywhere;
    });
    return runners.flatMap((runner) => {
      const nearest = start.lineage().filter((folder) => runner.read(folder));
      return (packages.length > 0 ? chosen : nearest.slice(0, 1)).flatMap((folder) => {
        const scripts = runner.read(folder)?.scripts;
        // With no goal, these run their first or their default.
        const wanted =
          names.length > 0
            ? names
            : [
                [...(scripts?.keys() ?? [])].find(
                  (name) => /^\w/.test(name) && ["make", "just"].includes(runner.name),
                ) ?? "default",
              ];
        return wanted
          .map((name) => (scripts?.has("%") && !scripts.has(name) && /^[\w-]+$/.test(name) ? "%" : name))
          .filter(
            (name) =>
              name.includes("*") || runner.read(runner.homeOf?.(name, folder) ?? folder)?.scripts.has(name),
          )
          .map((name) => ({ runner, name, folder }));
      });
    });
  }
}
