import { testRule } from "../rule-tester.ts";
import { hook, hooksOf, settings } from "../tiny-repo.ts";

const http = { type: "http", url: "http://localhost/guard" };

testRule("guard-fails-open", {
  valid: [hook(undefined, { ...http, onFailure: "block" }), hook("exit 2")],
  invalid: [
    [hook(undefined, http), "403"],
    [hook("exit 2", { shell: "powershell" }), "pwsh"],
    [hook("exit 2", { if: "Bash(rm *)" }), "full path"],
    [
      settings({
        hooks: {
          PreToolUse: ["exit 2", "echo updatedInput"].flatMap((command) => hooksOf({ command }).PreToolUse),
        },
      }),
      "`updatedInput`",
    ],
  ],
});
