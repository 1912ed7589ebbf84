import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { mayBlock } from "../../check/guards.ts";
import { loadRepo } from "../../check/repo.ts";
import type { Setup } from "../../client/load.ts";
import { UserError } from "../../errors.ts";
import { isInside } from "../../scaffold/apply/destination.ts";
import { findClient, withNode } from "./find-client.ts";
import { groupGuards } from "./guards.ts";
import { findSubjects, type GuardReport, guardReports, observeElsewhere } from "./holding.ts";
import { lacksFile } from "./judge.ts";
import { intendedName, type Loading, observeLoading } from "./loading.ts";
import { createQueue, type Queue } from "./queue.ts";
import { armSandbox, copyProject } from "./sandbox.ts";

export interface LiveOptions {
  dir: string;
  /** A path. Without it, `claude` on PATH. */
  client?: string;
  /** Only agents whose name holds one of these. */
  filter?: string[];
  signal?: AbortSignal;
}

export interface AgentReport extends Loading {
  ok: boolean;
  guards: GuardReport[];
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

function isOn(guards: GuardReport[]): boolean {
  return guards.every(({ situations }) => Object.values(situations).every(({ status }) => status !== "off"));
}

function settingsProblems({ dir, settings, hooksDisabledBy }: Setup): string[] {
  return [
    ...settings.flatMap(({ file, dropped: [fault] }) =>
      fault ? `${relative(dir, file)}:${fault.line}: the client drops the whole file: ${fault.message}` : [],
    ),
    ...(hooksDisabledBy
      ? [`${relative(dir, hooksDisabledBy.file)}: disableAllHooks turns every hook off`]
      : []),
  ];
}

/** Asks the real client, in a scratch copy of the project, which agents load and whether their guards hold. */
export async function liveTest(options: LiveOptions): Promise<LiveReport> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "create-agent-live-")));
  const queue = createQueue(options.signal);
  try {
    return await testIn(scratch, queue, options);
  } finally {
    await queue.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function testIn(
  scratch: string,
  queue: Queue,
  { dir, filter = [], ...options }: LiveOptions,
): Promise<LiveReport> {
  const { setup, hooks: analysed } = await loadRepo(dir, "project");
  const wanted = (name: string | undefined, file: string | undefined) =>
    name !== undefined &&
    file !== undefined &&
    isInside(join(dir, ".claude", "agents"), file) &&
    (filter.length === 0 || filter.some((part) => name.toLowerCase().includes(part.toLowerCase())));
  const agents = setup.agents.filter((agent) => !agent.overriddenBy && wanted(agent.name, agent.file));
  const skipped = setup.skipped.filter((agent) => wanted(intendedName(agent), agent.file));
  const guards = groupGuards(
    [...setup.settings, ...agents].flatMap(({ hooks }) => hooks),
    ({ handler }) => analysed.every((hook) => hook.handler !== handler || mayBlock(hook)),
  );
  if (
    agents.length + skipped.length === 0 &&
    (filter.length > 0 || !guards.some(({ sessionWide }) => sessionWide))
  ) {
    throw filter.length > 0
      ? new UserError(
          "no-agents",
          `No agent's name holds ${filter.join(" or ")}.`,
          "See them with: create-agent list",
        )
      : new UserError(
          "no-agents",
          `There is no agent in ${join(dir, ".claude", "agents")}.`,
          "Add one: create-agent reviewer",
        );
  }

  const { PATH = "" } = process.env;
  const client = await findClient(options.client, PATH, scratch);
  const env = { PATH: withNode(PATH) };
  const original = { setup, guards };
  const rig = { client: client.command, env, queue, sandbox: await copyProject(original, scratch) };
  const loadings = await observeLoading(rig, dir, agents, skipped);

  const started = new Map(loadings.flatMap(({ name, tools }) => (tools ? [[name, tools]] : [])));
  const firstProbe = async () => {
    await armSandbox(rig.sandbox, original, agents);
    return findSubjects(rig, started, guards);
  };
  let subjects = await firstProbe();
  if (subjects.some(({ seen }) => [...seen.values()].some(lacksFile))) {
    rig.sandbox = await copyProject(original, scratch, true);
    subjects = await firstProbe();
  }
  await observeElsewhere(rig, subjects);

  const reportsOf = (name?: string) => subjects.filter(({ agent }) => agent === name).flatMap(guardReports);
  const reports = loadings.map((loading) => {
    const held = loading.tools ? reportsOf(loading.name) : [];
    return { ...loading, ok: !loading.problem && isOn(held), guards: held };
  });
  const session = { ok: isOn(reportsOf()), guards: reportsOf() };
  const problems = settingsProblems(setup);
  const ok = problems.length === 0 && [session, ...reports].every((report) => report.ok);
  return { ok, client, agents: reports, session, problems };
}
