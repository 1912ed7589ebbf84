import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("description-cut", {
  valid: [
    agent("", { description: '"Fixes issue #12"' }),
    agent("", { description: "Knows C# well # a note" }),
  ],
  invalid: [
    [agent("", { description: "Fixes issue #12 and more" }), "`#12 and more`", { at: "a.md:3" }],
    [agent("user: review this\nassistant: sure"), "`user` is not indented", { at: "a.md:4" }],
  ],
});
