import { testRule } from "../rule-tester.ts";
import { hook } from "../tiny-repo.ts";

testRule("if-never-matches", {
  valid: [
    ...["Bash", "Bash(git push *)", "Bash(echo (a) *)", "Edit(*.lock)", ""].map((rule) =>
      hook("true", { if: rule }),
    ),
  ],
  invalid: [
    [hook("true", { if: "Bash|Edit" }), "exactly one"],
    [hook("true", { if: "Bash(a *) || Bash(b *)" }), "exactly one"],
    [hook("true", { if: "git push *" }), "exactly one"],
    [hook("true", { if: "bash(ls *)" }), "`Bash`"],
    [hook("true", { if: "Edit(src/**)", matcher: "Write" }), "no Edit call"],
    [hook("true", { if: "Agent(a)", matcher: "Agent" }), "subagent_type"],
    [hook("true", { if: "Bash", event: "Stop" }), "not about a tool call"],
  ],
});
