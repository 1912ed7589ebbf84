import { testRule } from "../rule-tester.ts";
import { agent, agentText, rawAgent } from "../tiny-repo.ts";

testRule("agent-bom", {
  valid: [agent()],
  invalid: [[rawAgent(`\uFEFF${agentText()}`), "byte-order mark", { at: "a.md:1", fixed: agentText() }]],
});
