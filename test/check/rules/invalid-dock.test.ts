import { testRule } from "../rule-tester.ts";
import { agent, withFiles } from "../tiny-repo.ts";

const dock = (text) => withFiles(agent(), { ".claude/agents/dock.yaml": text });

testRule("invalid-dock", {
  valid: [
    agent(),
    dock('version: 1\nagents:\n  a:\n    commands:\n      go: "Do this: {input}"\n'),
    dock("agents:\n  Plan: { group: Design }\n  some-plugin:b: { commands: { go: x } }\n"),
  ],
  invalid: [
    [dock("agents:\n  a:\n    icn: x\n"), 'Did you mean "icon"? Until', { at: "dock.yaml:3" }],
    [dock("version: 2\n"), "needs a newer", { at: "dock.yaml:1" }],
    [
      dock("agents:\n  plan:\n    commands: { go: x }\n"),
      'no guard. Did you mean "Plan"?',
      { at: "dock.yaml:2" },
    ],
    [dock("agents:\n  gone: { group: Old }\n"), "no such agent loads", { severity: "warning" }],
  ],
});
