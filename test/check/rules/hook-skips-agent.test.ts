import { stringify } from "yaml";
import { wiringCommand } from "../../../src/client/wiring.ts";
import { testRule } from "../rule-tester.ts";
import { agent, hooksOf } from "../tiny-repo.ts";

function wiredFor(agents, script = "readonly-shell.cjs") {
  const command = wiringCommand({
    script,
    runner: "node",
    scope: "project",
    agents,
    guard: true,
  });
  return agent(stringify({ hooks: hooksOf({ command }) }, { lineWidth: 0 }).trim());
}

testRule("hook-skips-agent", {
  valid: [wiredFor(["a"]), wiredFor(["b", "a"]), wiredFor(["a", "b"], "g.cjs"), wiredFor("session")],
  invalid: [
    [wiredFor(["code-reviewer"]), "`code-reviewer`, and this agent's `name` is `a`"],
    [wiredFor(["A"]), "create-agent hook readonly-shell --agent a"],
    [wiredFor(["b"], "g.cjs"), "create-agent hook g --agent a"],
  ],
});
