import { testRule } from "../rule-tester.ts";
import { hook } from "../tiny-repo.ts";

testRule("timeout-milliseconds", {
  valid: [...[10, 600, 1800, 3600].map((timeout) => hook("true", { timeout }))],
  invalid: [
    [hook("true", { timeout: 30000 }), "Write 30"],
    [hook("true", { timeout: 1000, event: "Stop" }), "17 minutes"],
  ],
});
