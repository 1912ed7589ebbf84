import { testRule } from "../rule-tester.ts";
import { agent, settings } from "../tiny-repo.ts";

testRule("duplicate-key", {
  valid: [
    agent("", { description: "|\n  name: x\n  name: y" }),
    settings({ hooks: { Stop: [{ hooks: [] }, { hooks: [] }] } }),
  ],
  invalid: [
    [agent("tools: Read\ntools: Bash"), "`tools`", { at: "a.md:5" }],
    [agent("hooks:\n  Stop:\n    - hooks: []\n  Stop:\n    - hooks: []"), "`Stop`", { at: "a.md:7" }],
    [settings('{\n"hooks": {},\n"hooks": {}\n}'), "`hooks`", { at: "settings.json:3" }],
  ],
});
