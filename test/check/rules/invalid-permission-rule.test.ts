import { testRule } from "../rule-tester.ts";
import { settings } from "../tiny-repo.ts";

testRule("invalid-permission-rule", {
  valid: [settings({ permissions: { allow: ["Bash(git log *)", "mcp__db", "Read(./a (b))", "NewTool"] } })],
  invalid: [
    [settings({ permissions: { deny: ["Read", "Bash(rm *"] } }), "unbalanced", { at: "settings.json:5" }],
    [settings({ permissions: { deny: ["bash(rm *)"] } }), "`Bash`"],
    [settings({ permissions: { allow: ["npm test"] } }), "names no tool"],
  ],
});
