import { testRule } from "../rule-tester.ts";
import { agentText, plugin } from "../tiny-repo.ts";

testRule("plugin-agent", {
  valid: [plugin({ "agents/a.md": agentText() })],
  invalid: [
    [plugin({ "agents/README.md": "# Agents" }), "`p:README`, with every tool"],
    [plugin({ "agents/a.md": "---\nname: a\n---\n" }), "no `description`"],
    [
      plugin({ "agents/a.md": agentText(), "agents/b.md": agentText() }, { agents: ["./agents/a.md"] }),
      "leaves this file out",
      { at: "b.md:1" },
    ],
  ],
});
