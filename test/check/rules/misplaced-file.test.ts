import { testRule } from "../rule-tester.ts";
import { agent, agentText } from "../tiny-repo.ts";

testRule("misplaced-file", {
  valid: [agent()],
  invalid: [
    [{ files: { ".claude/agent/a.md": agentText() } }, "`agent`"],
    [{ files: { ".claude/hooks.json": "{}" } }, "settings.json, under `hooks`"],
  ],
});
