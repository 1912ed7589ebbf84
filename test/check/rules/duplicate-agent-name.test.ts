import { testRule } from "../rule-tester.ts";
import { agent, agentText, withFiles } from "../tiny-repo.ts";

const pair = (name) => withFiles(agent(), { ".claude/agents/sub/b.md": agentText("", { name }) });

testRule("duplicate-agent-name", {
  valid: [pair("A"), agent("", { name: "Explore" })],
  invalid: [
    [pair("a"), "this one is dropped", { at: "a.md:2" }],
    [
      withFiles(agent(), { ".claude/agents/b.md": agentText() }),
      "sorts later",
      { at: "b.md:2", severity: "warning" },
    ],
  ],
});
