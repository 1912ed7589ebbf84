import { testRule } from "../rule-tester.ts";
import { AGENT, agent, agentText } from "../tiny-repo.ts";

testRule("agent-unreadable", {
  valid: [agent(), { files: { ".claude/agents/notes.txt": "x" } }],
  invalid: [
    [{ files: { ".claude/agents/a.MD": agentText() } }, ".MD", { at: "a.MD:1" }],
    [agent("", { prompt: "x".repeat(1 << 20) }), "larger than 1 MiB"],
    [{ files: {}, links: { [AGENT]: "gone.md" } }, "link to nothing"],
    [{ files: {}, links: { [AGENT]: "a.md" } }, "ELOOP"],
    [{ files: { ".claude/agents/node_modules/a.md": agentText() } }, "stub"],
  ],
});
