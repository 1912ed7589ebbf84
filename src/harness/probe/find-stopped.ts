import { callersOf, guardsOf } from "../../client/guards.ts";
import { hookName } from "../../client/hook-name.ts";
import { groupBy } from "../../core/group-by.ts";
import type { Repo } from "../../inspect/repo.ts";
import type { Stop } from "../in-process/stop.ts";
import { runsKit } from "../kit-hooks.ts";
import { COMMON_SEEDS, seedsInRules, seedsInScript } from "./seeds.ts";
import type { Trials } from "./trials.ts";

/** A command that a guard stops. */
export interface Stopped {
  command: string;
  agent?: string;
  stop: Stop;
}

const GUESSES_PER_ROUND = 40;
const COMMANDS_PER_GUARD = 12;
/** An allow list stops them all for one reason. */
const COMMON_FOR_ALLOW_LIST = 3;
/** A command that no guard has an opinion about, unless it passes only what it knows. */
const UNKNOWN_COMMAND = "zqx";

const holds = (long: string, short: string) => long !== short && ` ${long} `.includes(` ${short} `);

export async function stoppedAmong(trials: Trials, commands: string[], agent?: string): Promise<Stopped[]> {
  const tried = [...new Set(commands)].map(async (command) => {
    const stop = await trials.stop(command, agent);
    return stop ? [{ command, agent, stop }] : [];
  });
  return (await Promise.all(tried)).flat();
}

async function guessedFrom(trials: Trials, repos: Repo[], name: string, agent?: string): Promise<Stopped[]> {
  const found: Stopped[] = [];
  for (const round of seedsInScript(repos, name)) {
    const guesses = [...new Set(round)].filter(
      (guess) => !found.some(({ command }) => holds(guess, command)),
    );
    found.push(...(await stoppedAmong(trials, guesses.slice(0, GUESSES_PER_ROUND), agent)));
    if (found.some(({ stop }) => stop.hook === name)) break;
  }
  return found;
}

/** A guess that holds another adds nothing, as with a guard's message that names the command. */
function withoutLonger(guessed: Stopped[], known: Stopped[]): Stopped[] {
  return guessed.filter(
    ({ command }) =>
      !guessed.some((other) => holds(command, other.command)) &&
      !known.some((other) => other.command === command),
  );
}

/**
 * What the guards on one caller stop: by its cases, by their scripts, and of our own list.
 * For an agent, the session's cases and scripts are read only `withSession`.
 */
export async function findStopped(
  trials: Trials,
  repos: () => Promise<Repo[]>,
  cases: { command: string; agent?: string }[],
  agent: string | undefined,
  withSession: boolean,
) {
  const isMeant = (callers?: string[]) => (callers ? callers.includes(agent ?? "") : !agent || withSession);
  const names = guardsOf(trials.run.hooks, "Bash")
    .filter((hook) => !runsKit(hook) && isMeant(callersOf(hook)))
    .map(({ handler }) => hookName(handler));
  const stated = [
    ...cases.filter((each) => isMeant(each.agent ? [each.agent] : undefined)).map(({ command }) => command),
    ...seedsInRules(await trials.kit.holds({ tool: "Bash", agent })),
  ];
  const always = COMMON_SEEDS.slice(0, COMMON_FOR_ALLOW_LIST);
  // The others keep every core busy while the first decides what to send next. They are awaited below.
  const first = trials.stop(UNKNOWN_COMMAND, agent);
  void Promise.allSettled(always.map((each) => trials.stop(each, agent)));
  const unknown = await first;
  const isAllowList = unknown && !unknown.hold;
  const [known, common, ...guessed] = await Promise.all([
    stoppedAmong(trials, stated, agent),
    stoppedAmong(trials, isAllowList ? always : COMMON_SEEDS, agent),
    // The words in an allow list's script are what it passes.
    ...[...new Set(unknown ? [] : names)].map(async (name) => {
      // Reading the scripts holds up this process, so the guards get their next calls first.
      await trials.stop(COMMON_SEEDS[COMMON_FOR_ALLOW_LIST] ?? "", agent);
      return guessedFrom(trials, await repos(), name, agent);
    }),
  ]);
  const found = [...known, ...withoutLonger([...guessed.flat(), ...common], known)];
  const distinct = [...new Map(found.map((each) => [each.command, each])).values()];
  // Those judged in this process cost next to nothing.
  return [...groupBy(distinct, ({ stop }) => stop.hook).values()].flatMap((same) =>
    same[0]?.stop.hold ? same : same.slice(0, COMMANDS_PER_GUARD),
  );
}
