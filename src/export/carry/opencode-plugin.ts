import { STAMP } from "../stamp.ts";

/** OpenCode loads this in its own process, so it hands each call to Node. It is in Prettier's default layout. */
export const OPENCODE_PLUGIN = `// ${STAMP}
// Holds each tool call to the guards and house rules in .claude/hooks.
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const hooks = fileURLToPath(new URL("../../.claude/hooks", import.meta.url));
// These run inside another agent's session, and call no tool.
const HELPERS = ["title", "summary", "compaction"];

function record(name) {
  const file = join(hooks, "exported/opencode", name);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

async function judge(payload) {
  const script = join(hooks, "opencode.cjs");
  const child = spawn("node", [script], { cwd: payload.cwd });
  const ended = new Promise((end) => child.on("close", end).on("error", end));
  child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  const output = [child.stdout, child.stderr].map((stream) => text(stream));
  const [status, answer, fault] = await Promise.all([ended, ...output]);
  if (status !== 0) throw new Error(\`\${script} failed: \${fault || status}\`);
  return JSON.parse(answer || "{}").hookSpecificOutput ?? {};
}

export const CreateAgent = async ({ directory }) => {
  const agents = new Map();
  const warnings = new Map();
  return {
    // An agent's file gives only what is safe without this plugin.
    async config(config) {
      for (const [name, agent] of Object.entries(config.agent ?? {})) {
        const { permission } = JSON.parse(record(\`\${name}.json\`) ?? "{}");
        const prompt = record(\`\${name}.md\`);
        if (permission) Object.assign((agent.permission ??= {}), permission);
        if (prompt) agent.prompt = prompt.replace(/<!--.*-->/, "").trim();
      }
    },
    async "chat.params"({ sessionID, agent }) {
      if (!HELPERS.includes(agent)) agents.set(sessionID, agent);
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      if (!agents.has(sessionID)) throw new Error("The caller is not known.");
      const answer = await judge({
        agent_type: agents.get(sessionID),
        cwd: directory,
        tool_name: tool,
        tool_input: args,
      });
      const { permissionDecisionReason, additionalContext } = answer;
      if (answer.permissionDecision) throw new Error(permissionDecisionReason);
      if (additionalContext) warnings.set(callID, additionalContext);
    },
    async "tool.execute.after"({ callID }, result) {
      if (warnings.has(callID)) result.output += \`\\n\${warnings.get(callID)}\`;
      warnings.delete(callID);
    },
  };
};
`;
