import { testRule } from "../rule-tester.ts";
import { hook, hooksOf, settings } from "../tiny-repo.ts";

testRule("hook-option-ignored", {
  valid: [hook("true", { timeout: 5, statusMessage: "Checking", description: "a note" })],
  invalid: [
    [hook("true", { timout: 5 }), "`timeout`"],
    [settings({ hooks: hooksOf({ command: "true", once: true }) }), "runs every time"],
    [
      settings({ hooks: { Stop: [{ onFailure: "block", hooks: [{ type: "command", command: "true" }] }] } }),
      "into each handler",
      { at: "settings.json:5" },
    ],
  ],
});
