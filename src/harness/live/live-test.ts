import { tmpdir } from "node:os";
import type { Scope } from "../../core/scope.ts";
import { hookEnvironment } from "../environment.ts";
import { scratchFolder } from "../process/scratch-folder.ts";
import { findClient, withNode } from "./find-client.ts";
import { failureOutputs } from "./judge.ts";
import { type Loading, observeLoading } from "./loading.ts";
import { readOriginal } from "./original.ts";
import { proveCases } from "./prove.ts";
import { createQueue, type Queue } from "./queue.ts";
import { createSandbox, lacksFile, readyForCanaries } from "./sandbox.ts";
import { findSubjects, type GuardReport, guardReports, observeElsewhere, startProblem } from "./subjects.ts";

export interface LiveOptions {
  dir: string;
  /** `user` tests the user's own agents, in an empty project. */
  scope?: Scope;
  /** A path. Without it, `claude` on PATH. */
  client?: string;
  /** Only agents whose name holds one of these. */
  filter?: string[];
  signal?: AbortSignal;
}

export interface AgentReport extends Loading {
  ok: boolean;
  guards: GuardReport[];
  /** The tools that may write and that no guard holds, as the wiring has it. */
  unguarded: string[];
}

export interface LiveReport {
  ok: boolean;
  client: { command: string; version: string };
  agents: AgentReport[];
  /** The guards that settings run for every caller. */
  session: { ok: boolean; guards: GuardReport[] };
  /** Faults in settings that turn hooks off. */
  problems: string[];
}

/** These would lead the client out of its scratch home, to the user's own configuration. */
const OWN_FOLDERS = /^(CLAUDE_CONFIG_DIR|XDG_.*|.*APPDATA)$/;

function isOn(guards: GuardReport[]): boolean {
  return guards.every(({ situations }) => Object.values(situations).every(({ status }) => status !== "off"));
}

/** Asks the real client, in a scratch copy of the project, which agents load and whether their guards hold. */
export async function liveTest(options: LiveOptions): Promise<LiveReport> {
  const scratch = scratchFolder(tmpdir(), "create-agent-live-");
  const queue = createQueue(options.signal);
  try {
    return await testIn(scratch.path, queue, options);
  } finally {
    await queue.close();
    scratch.remove();
  }
}

async function testIn(scratch: string, queue: Queue, options: LiveOptions): Promise<LiveReport> {
  const { dir, scope = "project", filter = [] } = options;
  const original = await readOriginal(scope === "user" ? scratch : dir, scope, filter);
  const { PATH = "" } = process.env;
  const client = await findClient(options.client, PATH, scratch);
  const allowed = Object.entries(hookEnvironment(process.env)).filter(([name]) => !OWN_FOLDERS.test(name));
  const env = { ...Object.fromEntries(allowed), PATH: withNode(PATH) };
  const rig = { client: client.command, env, queue, sandbox: await createSandbox(original, scratch) };
  const loadings = await observeLoading(rig, original);

  const started = new Map(loadings.flatMap(({ name, tools }) => (tools ? [[name, tools]] : [])));
  const firstRound = async () => {
    await readyForCanaries(rig.sandbox, original);
    return findSubjects(rig, started, original);
  };
  let subjects = await firstRound();
  const failures = subjects.flatMap(({ seen }) => [...seen.values()].flatMap(failureOutputs));
  if (failures.some((stderr) => lacksFile(rig.sandbox, original, stderr))) {
    rig.sandbox = await createSandbox(original, scratch, true);
    subjects = await firstRound();
  }
  await observeElsewhere(rig, subjects);
  await proveCases(rig, subjects, original);

  const reportsOf = (name?: string) => subjects.filter(({ agent }) => agent === name).flatMap(guardReports);
  const reports = loadings.map((loading) => {
    const held = loading.tools ? reportsOf(loading.name) : [];
    const subject = loading.tools && subjects.find(({ agent }) => agent === loading.name);
    const problem = loading.problem ?? (subject ? startProblem(subject) : undefined);
    const unguarded = original.unheld.get(loading.name) ?? [];
    return { ...loading, problem, ok: !problem && isOn(held), guards: held, unguarded };
  });
  const session = { ok: isOn(reportsOf()), guards: reportsOf() };
  const { problems } = original;
  const ok = problems.length === 0 && [session, ...reports].every((report) => report.ok);
  return { ok, client, agents: reports, session, problems };
}
