import { testRule } from "../rule-tester.ts";
import { mcp, plugin } from "../tiny-repo.ts";

const raw = (text) => ({ files: { ".mcp.json": text } });

testRule("invalid-mcp-config", {
  valid: [
    mcp({ a: { command: "x", args: ["y"], cwd: "." }, b: { type: "http", url: "https://example.com" } }),
    plugin({ ".mcp.json": '{"a": {"command": "x"}}' }),
  ],
  invalid: [
    [
      {
        files: {
          "plugins/p/.claude-plugin/plugin.json": '{"name": "p"}',
          "plugins/p/.mcp.json": '{"a": {},\n}',
        },
      },
      "trailing comma",
    ],
    [raw('{"mcpServers": {},\n}'), "trailing comma"],
    [raw('{"servers": {}}'), "no `mcpServers`"],
    [mcp({ a: { url: "https://example.com" } }), "mcpServers.a.type"],
    [mcp({ a: { command: "x", env: { PORT: 1 } } }), "map of texts", { at: ".mcp.json:5" }],
  ],
});
