import type { Outcome } from "../../src/client/verdict.ts";
import { withNode } from "../../src/harness/live/find-client.ts";
import { delegate, type Step } from "../../src/harness/live/script.ts";
import { runSession, type Session } from "../../src/harness/live/session.ts";

/** Runs the client on one scratch project. */
export type Ask = (steps: Step[], args: string[]) => Promise<Session>;

interface Refusal {
  non_execution_kind?: string;
  refused_by?: string;
}

export function askIn(client: string, project: string, home: string): Ask {
  const env = { PATH: withNode("/usr/bin:/bin"), SHELL: "/bin/bash" };
  return async (steps, args) => {
    const session = await runSession({ client, cwd: project, home, trusted: [project], env, steps, args });
    if (session.events.length === 0) throw new Error(`${client} did not start a session: ${session.stderr}`);
    return session;
  };
}

/** What became of the call with this id. The model is not told when a hook ends the turn, so read the events. */
function fate({ events }: Session, id: string | undefined): "ran" | "blocked" | "refused" | "deferred" {
  const results = events.flatMap((event) => {
    const { content } = (event.message ?? {}) as { content?: unknown };
    const block = Array.isArray(content) ? content.find((block) => block.tool_use_id === id) : undefined;
    return block ? { block, meta: (event.tool_result_meta as Refusal[] | undefined)?.[0] } : [];
  });
  if (!results[0]) return "deferred";
  const { block, meta } = results[0];
  if (!block.is_error || !meta?.non_execution_kind) return "ran";
  return meta.refused_by === "hook" ? "blocked" : "refused";
}

/**
 * The PreToolUse outcome of the last call in `steps`, which must be one that needs permission:
 * `allow` runs without a rule, `pass` only with one, and `ask` not even then.
 */
export async function askOutcome(
  ask: Ask,
  steps: Step[],
  tool: string,
  args: string[] = [],
): Promise<Outcome> {
  const attempt = async (rules: string[]) => {
    const session = await ask(steps, [...args, ...rules]);
    const last = session.main?.results.at(-1);
    return fate(session, (last?.subagent?.results.at(-1) ?? last)?.id);
  };
  const alone = await attempt([]);
  if (alone !== "refused") return ({ ran: "allow", blocked: "block", deferred: "defer" } as const)[alone];
  return (await attempt(["--allowedTools", tool])) === "ran" ? "pass" : "ask";
}

/** Whether the project's one agent file loads, under what name, and with which tools in the background. */
export async function askLoading(ask: Ask, builtIn: string[]) {
  const { agents } = await ask([], []);
  const name = agents.find((agent) => !builtIn.includes(agent)) ?? null;
  if (name === null) return { loads: false, name, tools: null };
  const { main } = await ask([delegate(name, [], { background: true })], []);
  return { loads: true, name, tools: main?.results[0]?.subagent?.tools ?? null };
}
