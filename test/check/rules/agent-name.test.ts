import { testRule } from "../rule-tester.ts";
import { agent, rawAgent } from "../tiny-repo.ts";

testRule("agent-name", {
  valid: [
    agent("", { name: "My Agent_1.x" }),
    agent("", { name: "Explore" }),
    agent("", { name: "constructor" }),
  ],
  invalid: [
    [rawAgent("---\ndescription: b\n---\n"), "`name: a`"],
    [agent("", { name: "team:lead" }), '":"', { at: "a.md:2" }],
    [agent("", { name: "123" }), "not text"],
    [agent("", { name: "explore" }), "`name: Explore`", { severity: "info" }],
  ],
});
