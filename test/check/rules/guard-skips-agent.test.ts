import { wiringCommand } from "../../../src/client/wiring.ts";
import { testRule } from "../rule-tester.ts";
import { hook, wiredIn } from "../tiny-repo.ts";

function holding(agents) {
  const command = wiringCommand({ script: "g.cjs", runner: "node", scope: "project", agents, guard: true });
  return { files: wiredIn("frontmatter", hook(command)).files };
}

testRule("guard-skips-agent", {
  valid: [holding(["a", "b"]), holding("session")],
  invalid: [[holding(["b"]), "create-agent hook g --agent a"]],
});
