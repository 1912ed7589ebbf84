import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("frontmatter-cut", {
  valid: [
    agent("tools: Read", { prompt: "Intro\n\n---\nname: sample\n---" }),
    agent("", { prompt: "Context: a shop.\n\n---\n\nMore." }),
    agent("", { description: '"a -\\x2d- b"' }),
  ],
  invalid: [
    [
      agent("tools: Read", { description: "Finds bugs --- fast" }),
      "`tools`, so the agent gets every tool",
      { at: "a.md:3" },
    ],
    [agent("# --- limits ---\ntools: Read"), "`tools`", { at: "a.md:4" }],
    [agent("tools: Read", { description: "|\n  One.\n  ---\n  Two." }), "every tool", { at: "a.md:5" }],
    [agent("---\ntools: Read"), "every tool", { at: "a.md:4" }],
    [agent("", { description: '"a --- b"' }), "does not load"],
  ],
});
