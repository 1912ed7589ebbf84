import { testRule } from "../rule-tester.ts";
import { agentText, agent, rawAgent } from "../tiny-repo.ts";


testRule("agent-bom", {
valid: [agent()],
invalid: [[rawAgent(`\uFEFF${agentText()}`), "byte-order mark", { at: "a.md:1", fixed: agentText() }]],
});
