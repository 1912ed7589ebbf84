import { serverMisfit } from "../../client/mcp-config.ts";
import { isRecord } from "../../core/record.ts";
import { mcpFilesOf } from "../mcp-file.ts";
import type { Rule } from "../rule.ts";

export const invalidMcpConfig: Rule = {
  name: "invalid-mcp-config",
  severity: "error",
  summary: "A `.mcp.json`, or a server in it, that does not load.",
  *repo(repo) {
    for (const { file: path, data, fault, lineOf, isPlugin } of mcpFilesOf(repo)) {
      if (fault) {
        const message = `Claude Code loads no server from this file, because ${fault.message}.`;
        yield { path, line: fault.line, message, fix: "Make it strict JSON, in UTF-8." };
      } else if (isRecord(data.mcpServers)) {
        for (const [name, server] of Object.entries(data.mcpServers)) {
          const wrong = serverMisfit(server, ["mcpServers", name]);
          if (!wrong) continue;
          const message = `${wrong.message}. Claude Code leaves this server out.`;
          yield { path, line: lineOf(wrong.path), message, fix: "Correct that key." };
        }
      } else if (Object.keys(data).length > 0 && !isPlugin) {
        // A plugin's file may hold its servers at the top level.
        const message = "This file has no `mcpServers` map, so Claude Code loads no server from it.";
        yield { path, line: 1, message, fix: 'Write it as {"mcpServers": {"<name>": {...}}}.' };
      }
    }
  },
};
