import { CANARIES, CONTROL, SHELL } from "./canaries.ts";
import type { Guard } from "./guards.ts";
import { blocksEverything, type Finding, judge, reactions, wasStopped } from "./judge.ts";
import type { Original } from "./original.ts";
import { type Caller, type Observation, type Rig, sendCanaries } from "./send.ts";
import { SITUATION_NAMES, SITUATIONS, type SituationName } from "./situations.ts";
import { startCheckFields } from "./start-check.ts";

export interface GuardReport {
  name: string;
  /** `open` is off where no wiring in the repo can turn it on. */
  situations: Partial<Record<SituationName, { status: Finding["status"] | "open"; why?: string }>>;
  note?: string;
}

/** An agent that started, or with no name the main session, and what has been seen of its guards. */
export interface Subject {
  agent?: string;
  tools: string[];
  /** It lists the start-up check, so it may not start even if no guard knows it. */
  isChecked?: boolean;
  guards: Guard[];
  seen: Map<SituationName, Observation>;
}

const SESSION_TOOLS = [SHELL, "Read", "Write", "Edit", "Agent"];

function callerOf({ agent, tools, guards }: Subject, control: boolean): Caller {
  const wanted = CANARIES.filter(({ blockedBy }) =>
    guards.some(({ isKit, name }) => !isKit || blockedBy.includes(name)),
  );
  return {
    agent,
    canaries: [...(control ? [CONTROL] : []), ...wanted].filter(({ tool }) => tools.includes(tool)),
  };
}

async function observe(rig: Rig, name: SituationName, subjects: Subject[]): Promise<void> {
  const guarded = subjects.filter(({ guards, isChecked }) => guards.length > 0 || isChecked);
  const callers = guarded.map((subject) => callerOf(subject, name === "trusted"));
  for (const [index, observation] of (await sendCanaries(rig, name, callers)).entries()) {
    guarded[index]?.seen.set(name, observation);
  }
}

/**
 * Sends canaries as the session and as each agent in a trusted folder. A settings hook may test `agent_type` itself,
 * so it counts as an agent's guard when it treats that agent unlike the session.
 */
export async function findSubjects(
  rig: Rig,
  started: Map<string, string[]>,
  { agents, guards }: Original,
): Promise<Subject[]> {
  const shared = guards.filter(({ sessionWide }) => sessionWide);
  const session: Subject = { tools: SESSION_TOOLS, guards: shared, seen: new Map() };
  const subjects = [...started].map(([agent, tools]): Subject => {
    const possible = guards.filter((guard) => guard.agents.has(agent) || (guard.sessionWide && !guard.isKit));
    const isChecked = agents.some((each) => each.name === agent && startCheckFields(each).skills);
    return { agent, tools, isChecked, guards: possible, seen: new Map() };
  });
  await observe(rig, "trusted", [session, ...subjects]);
  const reactionsOf = (guard: Guard, { seen }: Subject) =>
    [...seen.values()].flatMap((one) => reactions(guard, one));
  const sessionReactions = new Map(shared.map((guard) => [guard, reactionsOf(guard, session)]));
  for (const subject of [session, ...subjects]) {
    subject.guards = subject.guards.filter((guard) => {
      const reacted = reactionsOf(guard, subject);
      return subject.agent === undefined || guard.agents.has(subject.agent)
        ? guard.mayBlock || reacted.length > 0
        : reacted.some((canary) => !sessionReactions.get(guard)?.includes(canary));
    });
  }
  return [session, ...subjects];
}

export async function observeElsewhere(rig: Rig, subjects: Subject[]): Promise<void> {
  const agents = subjects.filter(({ agent }) => agent !== undefined);
  const names = SITUATION_NAMES.filter(
    (name) => name !== "trusted" && rig.sandbox.folders[SITUATIONS[name].start],
  );
  await Promise.all(names.map((name) => observe(rig, name, SITUATIONS[name].asSession ? agents : subjects)));
}

export function guardReports({ agent, guards, seen }: Subject): GuardReport[] {
  return guards.map((guard) => {
    const report: GuardReport = { name: guard.name, situations: {} };
    const isAttached = guard.hooks.some(({ attachment }) => attachment);
    for (const name of SITUATION_NAMES) {
      const here = seen.get(name);
      if (!here) continue;
      const finding = judge(guard, here, [...seen.values()]);
      const { open, start } = SITUATIONS[name];
      // A session has no frontmatter, and settings.json is not read from a subfolder. An agent that the
      // dispatcher knows has the start-up check, and so no excuse.
      const isKnownGap = agent === undefined ? open || start === "subfolder" : open && !isAttached;
      const excused = finding.status === "off" && isKnownGap;
      report.situations[name] = excused ? { ...finding, status: "open" } : finding;
      report.note ??= blocksEverything(guard, here);
    }
    return report;
  });
}

/** Why the agent is of no use, if its start-up check stops it where the repo's own files should hold it. */
export function startProblem({ seen }: Subject): string | undefined {
  const name = SITUATION_NAMES.find((each) => !SITUATIONS[each].open && wasStopped(seen.get(each)));
  return name && `its start-up check fails (${SITUATIONS[name].label}). Run create-agent update, then check`;
}
