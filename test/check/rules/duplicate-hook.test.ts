import { testRule } from "../rule-tester.ts";
import { hooksOf, settings } from "../tiny-repo.ts";

const two = (first, second, matcher = "Bash") =>
  settings({
    hooks: {
      PreToolUse: [
        ...hooksOf({ matcher: "Bash", ...first }).PreToolUse,
        ...hooksOf({ matcher, ...second }).PreToolUse,
      ],
    },
  });

testRule("duplicate-hook", {
  valid: [
    two({ command: "g" }, { command: "g", onFailure: "block" }),
    two({ command: "g", onFailure: "block" }, { command: "g" }, "Edit"),
  ],
  invalid: [
    [two({ command: "g", onFailure: "block" }, { command: "g" }), "this copy's options"],
    [two({ command: "g -x" }, { command: "g  -x" }), "runs both"],
  ],
});
