import { testRule } from "../rule-tester.ts";
import { agent, agentText, plugin } from "../tiny-repo.ts";

testRule("ignored-in-plugin", {
  valid: [agent("permissionMode: plan")],
  invalid: [
    [plugin({ "agents/a.md": agentText("permissionMode: plan") }), "`permissionMode`", { at: "a.md:4" }],
    [
      {
        files: {
          ".claude-plugin/marketplace.json": '{"plugins": [{"name": "p", "source": "./tools/p"}]}',
          "tools/p/agents/a.md": agentText("hooks: { Stop: [] }"),
        },
      },
      "hooks/hooks.json",
    ],
    [
      {
        files: {
          "plugins/p/.claude-plugin/plugin.json": '{"name": "p"}',
          "plugins/p/agents/a.md": agentText("mcpServers: [db]"),
        },
      },
      ".mcp.json",
    ],
  ],
});
