import { testRule } from "../rule-tester.ts";
import { agent, hook, hooksOf, settings } from "../tiny-repo.ts";

testRule("unknown-hook-event", {
  valid: [hook("true", { event: "PostToolBatch" })],
  invalid: [
    [hook("true", { event: "AfterEdit" }), "`PostToolUse`"],
    [settings({ hooks: { stop: [] } }), "`Stop`", { at: "settings.json:3" }],
    [agent("hooks:\n  postToolUse: []"), "`PostToolUse`", { at: "a.md:5", fixed: "  PostToolUse: []" }],
    [settings(hooksOf({ command: "true" })), "top-level `hooks`"],
    [agent("Stop: []"), "at the top level"],
  ],
});
