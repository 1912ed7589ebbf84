import { testRule } from "../rule-tester.ts";
import { hook } from "../tiny-repo.ts";

testRule("slow-matcher", {
  valid: [hook("true", { matcher: "^(Edit|Write)+$" })],
  invalid: [[hook("true", { matcher: "^((.*)*)*!$" }), "backtracks"]],
});
