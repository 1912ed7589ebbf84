import { SELECTION } from "../../hooks/readonly-shell/selection.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import { bareName } from "../../programs/registry.ts";
import { matchesPattern, patternWords } from "../../shell/pattern.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import { isRunBy } from "./ci-confirmed.ts";
import { startsInContainer } from "./containers.ts";
import type { Folder } from "./folder.ts";
import { type Offer, UNNAMED } from "./offers.ts";
import { packageScripts } from "./runners/packages.ts";
import type { Runner } from "./runners/runner.ts";
import type { Follower, Outcome } from "./scripts/follow.ts";
import { unique } from "./toolchain.ts";

const WATCH = /^--watch(All)?(=true)?$/;
/** It says that there are no tests, or says something and fails. */
const PLACEHOLDER =
  /^echo\b[^&;|]*\bno tests?\b[^&;|]*(&& *exit \d)?$|^(echo\b([^&;|"']|"[^"]*"|'[^']*')*(&&|;) *)?(exit [1-9]|false)$/i;

/** What may follow a script that ends in one of these, the strictest first. To nx, `-t` names a target. */
const TAKE_SCRIPTS = [
  { programs: ["nx", "make", "just", "task"], endings: ["", " --filter=*", " *.*"] },
  { programs: ["turbo", "run-s", "run-p", "npm-run-all"], endings: [SELECTION] },
];

const neverEnds = ({ args }: SimpleCommand) =>
  args.some(({ text }, at) => WATCH.test(text) && args[at + 1]?.text !== "false");

/** A bare `nx test`, left from Nx's template, fails in a root that is no project and names no default one. */
const lacksProject = (line: string, folder: Folder) =>
  /^nx (test|lint|build)$/.test(line) &&
  folder.has("nx.json") &&
  !folder.has("project.json") &&
  !/"defaultProject|"nx": *\{/.test(folder.read("nx.json", "workspace.json", "angular.json", "package.json"));

/** None for a line of several commands. */
function wordsOf(run: string): Word[] {
  const [only, more] = analyzeShell(run).commands;
  return only && !more ? [...only.words] : [];
}

const keyOf = (texts: string[]) => texts.join("\0");

/** In a package's script, a tool needs no `npx`. */
export const isToolOf = (offer: Offer, tool: SimpleCommand) =>
  isRunBy(offer, tool) || offer.allow.includes(`npx ${bareName(tool)} *`);

/** Judges offers by what their scripts come to. */
export class Vetting {
  readonly #follower: Follower;
  readonly #checks: Offer[];
  /** The offers that do their job and end. */
  readonly fit: Offer[];
  /** The commands of those that write, under each of their starts. */
  readonly #writers = new Map<string, { words: Word[]; why: string }[]>();
  readonly #namesakes = new Map<string, string | undefined>();

  readonly #endings = new Map<string, string[] | undefined>();

  constructor(follower: Follower, offers: Offer[]) {
    this.#follower = follower;
    const checks = offers.filter(({ script, job }) => !script && ["test", "lint", "audit"].includes(job));
    this.#checks = [...new Map(checks.map((offer) => [offer.run, offer])).values()];
    this.fit = offers.filter((offer) => this.#doesItsJob(offer));
    const writing = this.fit.flatMap((offer) => {
      const why = this.#whyItselfWrites(offer);
      return why ? [[offer.run, why] as const] : [];
    });
    for (const [run, why] of new Map(writing)) {
      const words = wordsOf(run);
      for (const at of words.keys()) {
        const start = keyOf(words.slice(0, at + 1).map(({ text }) => text));
        const writers = this.#writers.get(start) ?? [];
        writers.push({ words, why });
        this.#writers.set(start, writers);
      }
    }
  }

  /** Why a command that the pattern would pass is withheld. */
  #whyPassesWriter(pattern: string): string | undefined {
    const { fixed } = patternWords(pattern);
    const wild = fixed.findIndex((text) => text.includes("*"));
    const writers = this.#writers.get(keyOf(wild < 0 ? fixed : fixed.slice(0, wild)));
    return writers?.find(({ words }) => matchesPattern(pattern, words))?.why;
  }

  withoutWriters(patterns: string[]): string[] {
    return patterns.filter((pattern) => !this.#whyPassesWriter(pattern));
  }

  /** An offer is also withheld if each pattern that passes it would pass one that writes. */
  whyWrites(offer: Offer): string | undefined {
    const why = this.#whyItselfWrites(offer);
    if (why || offer.job === "format") return why;
    const patterns = this.#allPatternsOf(offer);
    if (this.withoutWriters(patterns).length === patterns.length) return undefined;
    const words = wordsOf(offer.run);
    const reasons = patterns
      .filter((pattern) => matchesPattern(pattern, words))
      .map((pattern) => this.#whyPassesWriter(pattern));
    return reasons.every(Boolean) ? reasons[0] : undefined;
  }

  /** Why no hook may run it unasked. A guide's word is not enough for one that writes. */
  whyHarms(offer: Offer): string | undefined {
    const { harms, writes } = this.outcomeOf(offer);
    return harms ?? offer.doesMore ?? (offer.isOnlyInGuide ? writes : undefined);
  }

  patternsOf(offer: Offer): string[] {
    return this.withoutWriters(this.#allPatternsOf(offer));
  }

  outcomeOf({ script, run, folder }: Offer): Outcome {
    return this.#follower.follow([script ? { ...script, folder } : { code: run, folder }]);
  }

  /** Whether a script comes to a usual command, in that one's folder. */
  comesTo(script: Offer, usual: Offer): boolean {
    return this.outcomeOf(script).tools.some(
      (tool) => tool.cwd === usual.folder.absolute && isToolOf(usual, tool),
    );
  }

  /** A pattern holds in every folder and with any workspace filter, so a script's namesakes must not write either. */
  #whyItselfWrites(offer: Offer): string | undefined {
    const { script, job, file, run } = offer;
    if (job === "format") return undefined;
    if (file) {
      const homes = unique([offer.folder, ...this.#follower.everywhere]).filter((folder) =>
        folder.hasAt(file),
      );
      return this.#follower.follow(homes.map((folder) => ({ code: run, folder }))).writes;
    }
    return script ? this.#whyAnyWrites(script) : (this.outcomeOf(offer).writes ?? offer.doesMore);
  }

  #whyAnyWrites(script: { runner: Runner; name: string }): string | undefined {
    const key = `${script.runner.name} ${script.name}`;
    if (!this.#namesakes.has(key)) {
      const homes = this.#follower.everywhere.filter((folder) =>
        script.runner.read(folder)?.scripts.has(script.name),
      );
      this.#namesakes.set(key, this.#follower.follow(homes.map((folder) => ({ ...script, folder }))).writes);
    }
    return this.#namesakes.get(key);
  }

  /** `pnpm prettier` runs the script of that name, if there is one, in place of the tool. */
  #isShadowed(pattern: string): boolean {
    const [program = "", name = ""] = patternWords(pattern).fixed;
    return (
      ["pnpm", "yarn"].includes(program) && this.#whyAnyWrites({ runner: packageScripts, name }) !== undefined
    );
  }

  /** A package manager hands further words to the script's last command. To turbo and the like they name more scripts. */
  #allPatternsOf({ script, run, allow }: Offer): string[] {
    if (!script) return allow.filter((pattern) => !this.#isShadowed(pattern));
    if (script.runner !== packageScripts) return allow;
    if (!this.#endings.has(run)) {
      const lines = this.#follower.everywhere.flatMap(
        (folder) => script.runner.read(folder)?.scripts.get(script.name)?.run.slice(0, 1) ?? [],
      );
      const last = unique(lines).flatMap((line) =>
        analyzeShell(line, {}, ["transparent", "launcher"]).commands.slice(-1),
      );
      const taker = TAKE_SCRIPTS.find(({ programs }) =>
        last.some((each) => programs.includes(bareName(each))),
      );
      this.#endings.set(run, taker?.endings);
    }
    const endings = this.#endings.get(run) ?? [" *"];
    return allow.flatMap((pattern) => endings.map((ending) => pattern.replace(/ \*$/, ending)));
  }

  /** The known checks that the offer runs in a container, without the files that it gives them. */
  checksInContainer(offer: Offer): string[] {
    const patterns = this.#checks.flatMap(({ job, allow }) => (job === "lint" ? allow : []));
    const naming = (inner: string[]) => {
      const words = inner.map((text) => literal(text));
      const pattern = patterns.find((each) => each.endsWith(" *") && matchesPattern(each, words));
      return pattern ? patternWords(pattern).fixed.length : 0;
    };
    return this.outcomeOf(offer).tools.flatMap((tool) => startsInContainer(tool, naming));
  }

  /** Whether it does its job and ends. A script whose name says nothing must run only known checks. */
  #doesItsJob(offer: Offer): boolean {
    const { script, folder, kind } = offer;
    const { tools } = this.outcomeOf(offer);
    const scripts = script?.runner.read(folder)?.scripts;
    const { run: code = [], needs = [] } = scripts?.get(script?.name ?? "") ?? {};
    if (code.some((line) => PLACEHOLDER.test(line) || lacksProject(line, folder)) || tools.some(neverEnds))
      return false;
    const isCheck = (tool: SimpleCommand) => this.#checks.some((check) => isToolOf(check, tool));
    const areChecks = (some: SimpleCommand[]) => some.length > 0 && some.every(isCheck);
    // A check is one whatever it starts, as `mix test` may a database.
    const isScript = (name: string) => name.includes("*") || scripts?.has(name);
    const own = () => code.flatMap((line) => analyzeShell(line).commands);
    return kind !== UNNAMED || areChecks(tools) || (!needs.some(isScript) && areChecks(own()));
  }
}
