import { testRule } from "../rule-tester.ts";
import { agent, agentText } from "../tiny-repo.ts";

testRule("link-loop", {
  valid: [{ files: { "shared/a.md": agentText() }, links: { ".claude/agents/team": "../../shared" } }],
  invalid: [
    [{ ...agent(), links: { ".claude/agents/again": "." } }, "`again` is a loop"],
    [{ files: {}, links: { ".claude/agents/x": "y", ".claude/agents/y": "x" } }, "`y` is a loop"],
    [{ files: {}, links: { ".claude/agents": "agents" } }, "`agents` is a loop"],
  ],
});
