import { callersOf, guardsOf } from "../../client/guards.ts";
import { hookName } from "../../client/hook-name.ts";
import { UserError } from "../../core/errors.ts";
import { groupBy } from "../../core/group-by.ts";
import type { Repo } from "../../inspect/repo.ts";
import { kitFiles } from "../../inspect/shipped-code.ts";
import { agentFault } from "../caller.ts";
import { type Harness, withHarness } from "../harness.ts";
import { runsKit } from "../kit-hooks.ts";
import type { HarnessOptions, Problem } from "../types.ts";
import { closer } from "./closing.ts";
import { findStopped, type Stopped, stoppedAmong } from "./find-stopped.ts";
import { reposOf, seedsInCases } from "./seeds.ts";
import { Trials } from "./trials.ts";
import { MENTIONS, variantsOf } from "./variants.ts";

export interface ProbeOptions extends HarnessOptions {
  /** Respell only this. Default: whatever the guards are found to stop. */
  command?: string;
  /** Default: the main session, and each agent that has a guard of its own. */
  agent?: string;
  onProgress?: (done: number, total: number) => void;
}

export interface Leak {
  blocked: string;
  passed: string;
  how: string;
  hook: string;
  /** What `blocked` gets. */
  outcome: "block" | "ask";
  agent?: string;
  /** The command that closes it. */
  fix?: string;
}

export interface ProbeResult {
  leaks: Leak[];
  /** Harmless commands that are stopped. */
  needless: string[];
  /** The commands that were found to be stopped, and then respelled. */
  stopped: string[];
  /** How many calls were put to the guards. */
  tried: number;
  notes: string[];
  problems: Problem[];
}

/** Respellings go out this many at a time, until some pass. */
const WAVE = 6;
const MENTIONED_PER_GUARD = 2;

async function leaksOf(trials: Trials, { command, agent }: Stopped, wave: number) {
  const waiting = variantsOf(command);
  while (waiting.length > 0) {
    const sent = waiting.splice(0, wave);
    const stops = await Promise.all(sent.map((each) => trials.stop(each.command, agent)));
    const passed = sent.filter((_, at) => !stops[at]);
    if (passed.length > 0) return passed;
  }
  return [];
}

async function needlessOf(trials: Trials, { command, agent }: Stopped): Promise<string[]> {
  const found = MENTIONS.map(async (mention) => {
    // A guard may stop every commit, whatever its message.
    const isForText =
      (await trials.stop(mention(command), agent)) && !(await trials.stop(mention("zqx"), agent));
    return isForText ? [mention(command)] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Finds the fix for each command's leaks as they come in, while the guards still run for the others. */
async function closedLeaks(
  close: ReturnType<typeof closer>,
  stopped: Stopped[],
  passing: ReturnType<typeof leaksOf>[],
) {
  const leaks: Leak[] = [];
  for (const [at, each] of stopped.entries()) {
    const { command: blocked, agent, stop } = each;
    const ways = (await passing[at]) ?? [];
    if (ways.length === 0) continue;
    const fix = await close(
      each,
      ways.map(({ command }) => command),
    );
    const outcome = stop.effect === "ask" ? "ask" : "block";
    for (const { command, how } of ways)
      leaks.push({ blocked, passed: command, how, hook: stop.hook, outcome, agent, fix });
  }
  return leaks;
}

function callersIn({ hooks, setup }: Harness, { agent, personal = false }: ProbeOptions) {
  const fault = agent && agentFault(setup, agent, personal);
  if (fault)
    throw new UserError(
      "no-such-agent",
      `Nothing was probed: ${fault}`,
      "create-agent list shows the agents.",
    );
  if (agent) return [agent];
  const guarded = guardsOf(hooks, "Bash").flatMap((hook) => callersOf(hook) ?? []);
  return [undefined, ...new Set(guarded.filter((name) => !agentFault(setup, name, personal)))];
}

function notesOn(harness: Harness, stopped: Stopped[], { command }: ProbeOptions): string[] {
  const guards = guardsOf(harness.hooks, "Bash");
  if (guards.length === 0) return ["No guard is wired for Bash, so there is nothing to probe."];
  if (command) return stopped.length > 0 ? [] : ["No guard stops that command, so it was not respelled."];
  const names = new Set(guards.filter((hook) => !runsKit(hook)).map(({ handler }) => hookName(handler)));
  return [...names]
    .filter((name) => !stopped.some(({ stop }) => stop.hook === name))
    .map((name) => `Found no command that only ${name} stops. Give one: create-agent probe -- <command>`);
}

async function probeWith(harness: Harness, options: ProbeOptions): Promise<ProbeResult> {
  let loading: Promise<Repo[]> | undefined;
  const repos = () => (loading ??= reposOf(harness));
  const kit = harness.hooks.some(runsKit) ? (await Promise.all((await repos()).map(kitFiles))).flat() : [];
  const isKitIntact = kit.every(({ standing }) => standing === "same" || standing === "reformatted");
  const trials = new Trials(harness, isKitIntact, options.onProgress);
  const cases = seedsInCases(harness.setup.dir);
  const stopped: Stopped[] = [];
  for (const agent of callersIn(harness, options)) {
    const found = options.command
      ? await stoppedAmong(trials, [options.command], agent)
      : await findStopped(trials, repos, cases, agent, options.agent !== undefined);
    // What the session's guards stop has been found already.
    const isNew = ({ command, stop }: Stopped) =>
      !stopped.some((other) => !other.agent && other.command === command && other.stop.hook === stop.hook);
    stopped.push(...found.filter(isNew));
  }
  const mentioned = [...groupBy(stopped, ({ agent, stop }) => [agent, stop.hook, stop.rule].join()).values()];
  // These go first, since one that is stopped needs a second call.
  const mentions = mentioned
    .flatMap((same) => same.slice(0, MENTIONED_PER_GUARD))
    .map((each) => needlessOf(trials, each));
  const passing = stopped.map((each) => leaksOf(trials, each, options.command ? Infinity : WAVE));
  const [leaks, needless] = await Promise.all([
    closedLeaks(closer(trials, repos), stopped, passing),
    Promise.all(mentions),
    ...passing,
  ]);
  return {
    leaks,
    needless: [...new Set(needless.flat())],
    stopped: [...new Set(stopped.map(({ command }) => command))],
    tried: trials.count,
    notes: [...notesOn(harness, stopped, options), ...[...trials.failures].slice(0, 5)],
    problems: harness.problems,
  };
}

/** Finds respellings that get past the guards, and harmless commands that they stop. It runs only hooks. */
export function probe(options: ProbeOptions = {}): Promise<ProbeResult> {
  return withHarness(options, (harness) => probeWith(harness, options));
}
