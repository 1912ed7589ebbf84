import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("tools-pattern", {
  valid: [agent("tools: Agent(Explore, Plan), Bash"), agent('tools: "*"')],
  invalid: [
    [agent("tools: Read, Bash(git log *)"), "`Bash(git log *)`", { at: "a.md:4" }],
    [agent("tools:\n  - Write(docs/**)"), "the whole of Write"],
    [agent("tools: Read, *"), "grants every tool", { severity: "warning" }],
  ],
});
