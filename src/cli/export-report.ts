import type { Export, ExportedAgent } from "../export/target.ts";

/** Fields lost for one reason share a line. */
function agentLines({ original, name, lost, gains }: ExportedAgent): string[] {
  const byReason = new Map<string, Set<string>>();
  for (const { field, reason } of lost) byReason.set(reason, (byReason.get(reason) ?? new Set()).add(field));
  const rows = [
    ...(gains.length > 0 ? [`GAINS ${gains.join("; ")}`] : []),
    ...[...byReason].map(([reason, fields]) => `${[...fields].join(", ")}: ${reason}`),
  ];
  // A plugin's prefix is no news.
  const isRenamed = name !== original.agent.name && !name.endsWith(`:${original.agent.name}`);
  const heading = isRenamed ? `${original.agent.name}, as ${name}` : original.agent.name;
  return rows.length > 0 || isRenamed ? [`  ${heading}`, ...rows.map((row) => `    ${row}`)] : [];
}

function sessionLines(agents: ExportedAgent[]): string[] {
  const behind = new Set(agents.flatMap(({ original }) => original.sessionRules));
  const costsTools = agents.some(({ original, lost }) =>
    original.hooks.some(
      (hook) => hook.isSessionWide && lost.some(({ reason }) => reason.includes(hook.label)),
    ),
  );
  return [
    ...(behind.size > 0
      ? [`These bind your Claude Code session and stay behind: ${[...behind].join(", ")}.`]
      : []),
    ...(costsTools ? ["If the session's own hooks need not hold there, pass --no-session-guards."] : []),
  ];
}

/** What was lost, agent by agent, and what to know next. */
export function exportNotes({ agents, notes }: Export): string[] {
  const changes = agents.flatMap(agentLines);
  const advice = [...sessionLines(agents), ...notes];
  return [
    ...(changes.length > 0 ? ["Lost or changed:", ...changes] : ["Nothing was lost."]),
    ...(advice.length > 0 ? ["", ...advice] : []),
  ];
}

export function exportJson({ agents }: Export): object[] {
  return agents.map(({ original, name, lost, gains }) => ({
    name: original.agent.name,
    exportedAs: name,
    lost,
    gains,
  }));
}
