import { hasIgnored } from "../faults.ts";
import type { Rule } from "../rule.ts";

const FIXES: Record<string, string> = {
  hooks: "Move them to the plugin's hooks/hooks.json, and test `agent_type` there.",
  mcpServers: "Move them to the plugin's .mcp.json.",
  permissionMode: "Remove it, and limit the agent with `tools`.",
};

export const ignoredInPlugin: Rule = {
  name: "ignored-in-plugin",
  severity: "error",
  summary: "A field that has no effect in a plugin's agent.",
  concerns: hasIgnored,
  *agent({ ignored, file }) {
    for (const { code, path, line } of ignored) {
      if (code !== "ignored-in-plugin") continue;
      const key = String(path?.[0]);
      const message = `Claude Code ignores \`${key}\` in a plugin's agent, so the agent runs without it.`;
      yield { path: file, line, message, fix: FIXES[key] ?? "Remove it." };
    }
  },
};
