import { testRule } from "../rule-tester.ts";
import { hook, sh } from "../tiny-repo.ts";

testRule("shell-syntax", {
  valid: [sh('case "$1" in a) echo "$(date)";; esac')],
  invalid: [
    [hook("if true; then echo a"), "syntax error"],
    [sh('true\necho "open'), "syntax error", { at: "h.sh:3" }],
  ],
});
