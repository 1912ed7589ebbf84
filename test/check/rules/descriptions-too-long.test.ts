import { testRule } from "../rule-tester.ts";
import { agentText } from "../tiny-repo.ts";

const many = (count) => ({
  files: Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `.claude/agents/${n}.md`,
      agentText("", { name: `a${n}`, description: "word ".repeat(1000 + n) }),
    ]),
  ),
});

testRule("descriptions-too-long", {
  valid: [many(11)],
  invalid: [[many(13), "15,000", { at: "12.md:3" }]],
});
