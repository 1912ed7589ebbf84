import { shellQuote } from "../../core/shell-quote.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import { whyNotReadOnly } from "../../programs/reading/read-only.ts";
import { filled } from "../../shell/word.ts";
import { ciCommands } from "./ci.ts";
import { confirmed } from "./ci-confirmed.ts";
import { ciOffers, guideOffers } from "./ci-offers.ts";
import { patternsInContainer } from "./containers.ts";
import type { Folder } from "./folder.ts";
import { documented, documentedInstead } from "./guide-confirmed.ts";
import { guideCommands } from "./guides.ts";
import { fileOffers, type Offer, RANK, scriptOffers, sideOf, usualOffers } from "./offers.ts";
import type { Project } from "./projects.ts";
import { RUNNERS_OF, TASK_RUNNERS } from "./runners/index.ts";
import type { Runner } from "./runners/runner.ts";
import { callOf } from "./scripts/calls.ts";
import { Follower } from "./scripts/follow.ts";
import { SETTINGS_PATH, type StackSettings } from "./settings.ts";
import { JOBS, type Job, unique } from "./toolchain.ts";
import { isToolOf, Vetting } from "./vetting.ts";

/** A shell line to run from the repo's root, and the files that say so. */
export interface Command {
  run: string;
  source: string;
  /** Why no read-only agent gets it. */
  writes?: string;
  /** Why no hook runs it unasked. One that the user set has none. */
  harms?: string;
}

export interface JobCommands {
  /** The repo's own, which prompts name. */
  chosen: Command[];
  /** What a read-only agent's prompt names: the same, or the next best where they write. */
  readOnly: Command[];
  /** Those that no read-only agent gets, because they write. */
  withheld: Command[];
  /** Guard patterns for every command of the job that does not write. */
  patterns: string[];
}

export interface Layout {
  root: Folder;
  folders: Folder[];
  /** The main language's first. */
  projects: Project[];
  major: Project[];
  members: Project[];
}

/** Such tests need the whole app running, so a project that has no others does not lead. */
const IN_BROWSER = /playwright|cypress|e2e/;

const isBaseless = (offer?: Offer) => offer?.isBlind && !offer.isInCi && !offer.isInGuide;

const once = (commands: Command[]) => [...new Map(commands.map((each) => [each.run, each])).values()];

function inFolder({ path }: Folder, run: string): string {
  return path ? `(cd ${shellQuote(path.startsWith("-") ? `./${path}` : path)} && ${run})` : run;
}

/** Patterns for the parts of a line that a read-only guard would not pass by itself. */
export function patternsOfLine(line: string): string[] {
  return analyzeShell(line)
    .commands.filter((command) => whyNotReadOnly(command) !== undefined)
    .flatMap((command) => {
      const words = command.words.map((word) => (word.known ? shellQuote(word.text) : filled(word, "*")));
      return [`${words.join(" ")} *`, ...patternsInContainer(command)];
    });
}

/** A format command as one that takes a file in place of its `.`. One that starts a script takes none. */
export function perFileCommand(line: string): string[] | undefined {
  const [only, more] = analyzeShell(line).commands;
  if (!only || more || callOf(only) || !only.words.every(({ known }) => known)) return undefined;
  return only.words.map(({ text }) => text).filter((text) => text !== ".");
}

/** Of offers in order of rank, those that a prompt names: one for most jobs, and for lint one of each kind. */
function named(offers: Offer[]): Offer[] {
  const candidates = offers.filter(({ rank }) => rank < RANK.spare);
  const [first] = candidates;
  if (first?.job !== "lint") return candidates.slice(0, 1);
  const isTool = ({ kind, script }: Offer) => !script && kind !== "lint";
  // The repo's own lint script stands for the linters that it has.
  const hasOwn = candidates.some(
    (offer) => !isTool(offer) && offer.kind === "lint" && offer.rank < RANK.usual,
  );
  const kept = candidates.filter((offer) =>
    isTool(offer) ? !hasOwn : offer.rank < RANK.usual || offer === first,
  );
  return kept.filter((offer, at) => kept.findIndex(({ kind }) => kind === offer.kind) === at);
}

/** `general` offers are for the whole repo, whatever its languages. */
function gatherOffers({ root, projects, members }: Layout) {
  const ci = ciCommands(root);
  const guides = guideCommands(root);
  const inGuides = (offers: Offer[]) => offers.map((offer) => documented(offer, guides));
  const borneOut = (offers: Offer[]) => inGuides(offers.map((offer) => confirmed(offer, ci)));
  const scriptsIn = (folder: Folder, runners: Runner[] = []) =>
    runners.flatMap((runner) => scriptOffers(folder, runner));
  const own = new Map(
    [...projects, ...members].map((project) => {
      const { folder, ecosystem } = project;
      const runners = [...(folder === root ? [] : TASK_RUNNERS), ...(RUNNERS_OF.get(ecosystem) ?? [])];
      const files = folder === root || members.includes(project) ? [] : fileOffers(folder);
      return [project, borneOut([...scriptsIn(folder, runners), ...files, ...usualOffers(project)])];
    }),
  );
  const below = [...own.values()].flat();
  const atRoot = borneOut([...scriptsIn(root, TASK_RUNNERS), ...fileOffers(root)]);
  const known = [...atRoot, ...below];
  const general = [
    ...atRoot,
    ...inGuides([...ciOffers(root, ci, known), ...guideOffers(root, guides, known)]),
  ];
  return { general, all: [...general, ...below], of: (project: Project) => own.get(project) ?? [] };
}

/** Weighs what the repo's runners, its CI and its manifests offer for each job. */
export function findCommands(layout: Layout, settings: StackSettings): Record<Job, JobCommands> {
  const { root, folders, projects, major, members } = layout;
  const follower = new Follower(root, folders);
  const offers = gatherOffers(layout);
  const vetting = new Vetting(follower, offers.all);
  const shown = (some: Offer[]) =>
    once(
      some.map((offer) => ({
        run: inFolder(offer.folder, offer.run),
        source: offer.source,
        writes: vetting.whyWrites(offer),
        harms: offer.job === "test" ? vetting.whyHarms(offer) : undefined,
      })),
    );

  /** Such as a `make test` that runs only `go test`, in a repo that is mostly Ruby. */
  const testsAnotherLanguage = (offer: Offer, lead: Project) => {
    const { tools } = vetting.outcomeOf(offer);
    const foreign = major
      .filter(({ ecosystem }) => ecosystem !== lead.ecosystem)
      .flatMap(offers.of)
      .filter(({ job }) => job === "test");
    return tools.length > 0 && tools.every((tool) => foreign.some((each) => isToolOf(each, tool)));
  };

  const forJob = (job: Job): JobCommands => {
    const byRank = (some: Offer[]) => some.toSorted((a, b) => a.rank - b.rank);
    const fit = vetting.fit.filter((offer) => offer.job === job);
    const safe = new Set(byRank(fit).filter((offer) => !vetting.whyWrites(offer)));
    const choose = (eligible: Set<Offer>): Command[] => {
      const best = (some: Offer[]) => named(byRank(some.filter((offer) => eligible.has(offer))));
      const bestOf = (project: Project) => best(offers.of(project));
      // What a docs site can do is not done for the repo, unless the repo has no tests beside it.
      const able = (job === "test" ? projects : major).filter((project) => bestOf(project).length > 0);
      const hasPlainTests = (project: Project) =>
        major.includes(project) &&
        !IN_BROWSER.test(bestOf(project)[0]?.run ?? "") &&
        !isBaseless(bestOf(project)[0]);
      const largest = able.find(hasPlainTests) ?? able[0];
      const isGuessed = (project: Project) => (bestOf(project)[0]?.rank ?? RANK.spare) >= RANK.usual;
      const binding = projects.find(
        (project) => project.isBinding && project.folder === largest?.folder && !isGuessed(project),
      );
      const lead = (job === "test" && largest && isGuessed(largest) && binding) || largest;
      const candidates = [...offers.general, ...(lead ? offers.of(lead) : [])];
      const told =
        job === "test" &&
        documentedInstead(
          byRank(candidates).filter(
            (offer) => eligible.has(offer) && !(lead && testsAnotherLanguage(offer, lead)),
          ),
        );
      const first = told ? [told] : best(candidates);
      if (first.some((offer) => offers.general.includes(offer))) {
        const [script] = first;
        if (!(script?.job === "test" && lead && testsAnotherLanguage(script, lead))) return shown(first);
        const rest = best([...offers.general.filter((offer) => !offer.script), ...offers.of(lead)]);
        return shown([script, ...rest.filter(({ rank }) => rank < RANK.usual)]);
      }
      // An app's package.json may list a test tool that nothing runs, or have only an `e2e`.
      const isInUse = ({ folder, rank, run }: Offer) =>
        job !== "test" ||
        rank < RANK.usual ||
        (rank < RANK.other && (folder !== lead?.folder || !run.startsWith("npx ")));
      const others = major
        .filter((project) => project !== lead)
        .flatMap(bestOf)
        .filter((offer) => !isBaseless(offer));
      const standsFor = (script: Offer, usual: Offer) =>
        sideOf(script) &&
        ((script.folder === root && sideOf(script) === usual.folder.path) || vetting.comesTo(script, usual));
      const orItsScript = (offer: Offer) =>
        (offer.rank === RANK.usual && [...eligible].find((script) => standsFor(script, offer))) || offer;
      const found = [...first, ...others.filter(isInUse)].map(orItsScript);
      return shown(found.length > 0 ? found : members.flatMap(bestOf));
    };
    const set = settings[job]?.map((run) => ({
      run,
      source: `.claude/${SETTINGS_PATH}`,
      writes: job === "format" ? undefined : follower.follow([{ code: run, folder: root }]).writes,
    }));
    // Tests are still the repo's tests if they format first. A lint that fixes is no check.
    const chosen = set ?? choose(job === "test" ? new Set(fit) : safe);
    const harmless = chosen.filter(({ writes }) => !writes);
    const tools = job === "test" ? [...safe].flatMap((offer) => vetting.outcomeOf(offer).tools) : [];
    const checks = job === "lint" ? [...safe].flatMap((offer) => vetting.checksInContainer(offer)) : [];
    const isMembers = (offer: Offer) => members.some(({ folder }) => folder === offer.folder);
    return {
      chosen: once(chosen),
      readOnly: once(harmless.length === chosen.length || (set && harmless[0]) ? harmless : choose(safe)),
      withheld: shown(
        fit.filter((offer) => !safe.has(offer) && offer.rank < RANK.other && !isMembers(offer)),
      ),
      patterns: unique([
        ...(set ?? []).flatMap(({ run, writes }) => (writes ? [] : patternsOfLine(run))),
        ...[...safe].flatMap((offer) => vetting.patternsOf(offer)),
        ...vetting.withoutWriters([
          ...tools.flatMap(patternsInContainer),
          ...checks.map((start) => `${start} *`),
        ]),
      ]),
    };
  };
  return Object.fromEntries(JOBS.map((job) => [job, forJob(job)])) as Record<Job, JobCommands>;
}
