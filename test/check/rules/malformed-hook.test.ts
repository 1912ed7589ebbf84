import { testRule } from "../rule-tester.ts";
import { agent, hook, settings } from "../tiny-repo.ts";

testRule("malformed-hook", {
  valid: [agent("hooks: {}"), hook("true", { timeout: 0.5 })],
  invalid: [
    [agent("hooks: [] # none yet"), "skips this agent", { at: "a.md:4", fixed: "hooks: {} # none yet" }],
    [hook("true", { timeout: "5" }), "timeout", { fixed: ": 5" }],
    [hook("true", { matcher: ["Bash"] }), "one string"],
    [hook("true", { onFailure: "deny" }), "`onFailure`"],
    [hook("true", { type: "shell" }), "`type`"],
    [settings({ hooks: { Stop: [{ type: "command", command: "true" }] } }), "wrap it"],
  ],
});
