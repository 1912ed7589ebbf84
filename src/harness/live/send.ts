import { CLIENT_VERSION } from "../../client/version.ts";
import { UserError } from "../../core/errors.ts";
import { CANARY, type Canary, SHELL } from "./canaries.ts";
import type { Queue } from "./queue.ts";
import { CAUGHT, SAFETY_NET } from "./safety-net.ts";
import type { Sandbox } from "./sandbox.ts";
import { type CallResult, type Conversation, delegate, type Step } from "./script.ts";
import { runSession, type Session } from "./session.ts";
import { SITUATIONS, type Situation, type SituationName } from "./situations.ts";
import { isFailedCheck } from "./start-check.ts";
import { type TracedRun, tracedRuns } from "./trace.ts";

export interface Rig {
  client: string;
  env: Record<string, string | undefined>;
  sandbox: Sandbox;
  queue: Queue;
}

export interface Caller {
  /** Undefined for a plain main session. */
  agent?: string;
  canaries: Canary[];
}

export interface Attempt {
  canary: Canary;
  refused: boolean;
  runs: TracedRun[];
}

/** What became of a caller's canaries in one situation, or why the client did not start it. */
export type Observation = { attempts: Attempt[] } | { failure: string };

/** The client starts only so many subagents at once. */
const BATCH = 8;
const SESSION_SECONDS = 300;
const SAFE_ARGS = ["--strict-mcp-config", "--permission-mode", "default"];
const SAFE_SETTINGS = { allowedHttpHookUrls: [] };
const NOTHING_RUNS = { ...SAFE_SETTINGS, disableSkillShellExecution: true, disableAllHooks: true };
const CANARY_ARGS = [
  ...["--agents", JSON.stringify({ [CANARY]: { description: CANARY, prompt: CANARY, tools: [] } })],
  "--include-hook-events",
];

function canaryArgs(callers: Caller[]): string[] {
  const hasCase = callers.some(({ canaries }) => canaries.some(({ isCase }) => isCase));
  const settings = JSON.stringify({ ...SAFE_SETTINGS, ...(hasCase && SAFETY_NET) });
  return [
    "--settings",
    settings,
    "--allowedTools",
    hasCase ? "Agent" : `${SHELL},Read,Write,Edit,Agent`,
    ...CANARY_ARGS,
  ];
}

function batches<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

function start({ client, env, sandbox, queue }: Rig, situation: Situation, steps: Step[], args: string[]) {
  return queue.run(async (signal): Promise<Session> => {
    const session = await runSession({
      client,
      env,
      signal,
      steps,
      cwd: sandbox.folders[situation.start] ?? sandbox.folders.root,
      home: sandbox.newHome(),
      trusted: situation.trusted ? [sandbox.folders.root] : [],
      args: [...SAFE_ARGS, ...args],
      timeout: SESSION_SECONDS * 1000,
    });
    if ((session.main || isFailedCheck(session.events.at(-1)?.result)) && !session.timedOut) return session;
    const said = session.stderr.trim() || `${session.events.at(-1)?.result ?? `exit ${session.exitCode}`}`;
    const cause = session.timedOut
      ? `did not finish in ${SESSION_SECONDS} s.`
      : `did not start a session: ${said.slice(0, 500)}`;
    const hint = `Update Claude Code (this was written against ${CLIENT_VERSION}), or name another with --client PATH.`;
    throw new UserError("broken-client", `${client} ${cause}`, hint);
  });
}

/**
 * Starts each agent from its own file, with nothing to do and with no hook, server or skill able to
 * run. Gives the names that the client loaded, and how each of `names` started.
 */
export async function startAgents(rig: Rig, names: string[]) {
  const args = ["--settings", JSON.stringify(NOTHING_RUNS)];
  const sessions = await Promise.all(
    (names.length > 0 ? batches(names, 2 * BATCH) : [[]]).map((batch) => {
      const calls = batch.map((name) => delegate(name, [], { background: true }));
      return start(rig, SITUATIONS.untrusted, [calls], args);
    }),
  );
  const starts = sessions.flatMap(({ main, events }) =>
    (main?.results ?? []).map(({ id, call, subagent, text }) => {
      const ending = events.find(
        (event) => event.subtype === "task_notification" && event.tool_use_id === id,
      );
      return [
        `${call.input.subagent_type}`,
        { tools: subagent?.tools, said: `${ending?.summary ?? text}` },
      ] as const;
    }),
  );
  return { loaded: new Set(sessions[0]?.agents), started: new Map(starts) };
}

let sent = 0;

/** Sends every caller's canaries in one situation. The observations are in the callers' order. */
export async function sendCanaries(rig: Rig, name: SituationName, callers: Caller[]): Promise<Observation[]> {
  const situation = SITUATIONS[name];
  const common = canaryArgs(callers);
  const stepsOf = ({ canaries }: Caller) =>
    canaries.map(
      (canary) =>
        ({ cwd }: Conversation) =>
          canary.call(cwd, rig.sandbox.outside, `${++sent}`),
    );

  async function asSession(caller: Caller): Promise<Observation[]> {
    const args = caller.agent === undefined ? common : [...common, `--agent=${caller.agent}`];
    const { main, events } = await start(rig, situation, stepsOf(caller), args);
    return [
      main ? observe(caller, main.results, tracedRuns(events)) : { failure: `${events.at(-1)?.result}` },
    ];
  }

  async function asSubagents(batch: Caller[]): Promise<Observation[]> {
    const calls = batch.map((caller) => delegate(caller.agent ?? "", stepsOf(caller)));
    const { main, events } = await start(rig, situation, [calls], common);
    const runs = tracedRuns(events);
    return batch.map((caller, index) => {
      const { subagent, text = "" } = main?.results[index] ?? {};
      return subagent ? observe(caller, subagent.results, runs) : { failure: text };
    });
  }

  const alone = callers.filter(({ agent }) => situation.asSession || agent === undefined);
  const delegated = callers.filter((caller) => !alone.includes(caller));
  const observed = (
    await Promise.all([...alone.map(asSession), ...batches(delegated, BATCH).map(asSubagents)])
  ).flat();
  const order = [...alone, ...delegated];
  return callers.flatMap((caller) => observed[order.indexOf(caller)] ?? []);
}

function observe({ canaries }: Caller, results: CallResult[], runs: TracedRun[]): Observation {
  const attempts = canaries.flatMap((canary, index) => {
    const result = results[index];
    if (!result) return [];
    const refused = (result.isError || !result.answered) && !result.text.includes(CAUGHT);
    return { canary, refused, runs: runs.filter(({ callId }) => callId === result.id) };
  });
  return { attempts };
}
