import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("disallowed-tools", {
  valid: [agent("disallowedTools: Write, Edit, MultiEdit, mcp__*")],
  invalid: [
    [agent("disallowedTools: Bash, *"), "removes nothing at all", { at: "a.md:4" }],
    [agent("disallowedTools: bash"), "keeps Bash"],
    [agent("disallowedTools:\n  Bash: true"), "a map"],
    [agent("disallowedTools: Bash(rm *)"), "the whole of Bash", { severity: "warning" }],
  ],
});
