// Codex runs this before each tool call, from .codex/hooks.json. It turns the
// call into Claude Code's, and answers with the hooks that would hold it there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { codexCalls } from "./codex-calls.ts";
import { limitToTools } from "./codex-limits.ts";
import type { HeldAgent } from "./held-agents.ts";
import { type Runner, runInProject } from "./run-adapter.ts";

function promptOf({ name }: HeldAgent): string {
  const text = readFileSync(join(__dirname, "../../.codex/agents", `${name}.toml`), "utf8");
  return String(parse(text.trim()).developer_instructions);
}

const codex: Runner = {
  name: "codex",
  title: "Codex",
  canAsk: false,
  calls: codexCalls,
  // Codex takes a changed input only with `allow`, which grants nothing there.
  start: ({ blank }, input) => ({ outcome: "allow", updatedInput: { ...input, agent_type: blank } }),
  limit: (held, call, work) => limitToTools(held, call, work, __dirname),
  handle({ hook_event_name: event }, held) {
    if (event !== "SubagentStart") return undefined;
    return held ? [{ outcome: "pass", context: promptOf(held) }] : [];
  },
};

export const answer = () => runInProject(codex, __dirname);

if (require.main === module) answer();
