import { testRule } from "../rule-tester.ts";
import { agent, rawAgent } from "../tiny-repo.ts";

testRule("agent-description", {
  valid: [agent()],
  invalid: [
    [rawAgent("---\nname: a\n---\n"), "no description"],
    [agent("", { description: "[a, b]" }), "a list", { at: "a.md:3" }],
    [agent("", { description: '" "' }), "blank", { severity: "warning" }],
  ],
});
