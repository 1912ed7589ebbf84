import { testRule } from "../rule-tester.ts";
import { agent, agentText, plugin } from "../tiny-repo.ts";

testRule("invalid-yaml", {
  valid: [agent("", { description: "Two risks: locks and loss." })],
  invalid: [
    [agent("tools:\u00a0Read"), "no-break spaces"],

    [agent("", { description: "Use it for:" }), "`description`", { at: "a.md:3" }],
    [agent("", { description: "One.\n\n<example>\nText\n</example>" }), "description: |"],
    [agent("tools:Read"), "key: value"],
    [
      agent("hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: echo a: b"),
      "`hooks`",
      { at: "a.md:8" },
    ],
    [plugin({ "agents/a.md": agentText("tools: Read", { description: '"Fast" reviewer' }) }), "every tool"],
  ],
});
