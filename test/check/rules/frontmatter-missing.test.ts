import { testRule } from "../rule-tester.ts";
import { agentText, rawAgent } from "../tiny-repo.ts";

testRule("frontmatter-missing", {
  valid: [
    rawAgent(`\uFEFF${agentText().replaceAll("\n", "\r\n")}`),
    rawAgent(agentText().replaceAll("---", "---  ")),
  ],
  invalid: [
    [{ files: { ".claude/agents/changelog-writer.md": "# Writer" } }, "no frontmatter"],

    [rawAgent("# Title\n\nA prompt.\n"), "no frontmatter", { at: "a.md:1" }],
    [rawAgent(`\n${agentText()}`), "before the opening", { fixed: agentText() }],
    [rawAgent(`<!-- note -->\n${agentText()}`), "very first line"],
    [rawAgent("---\nname: a\ndescription: b\n"), "no closing"],
    [rawAgent(agentText().replaceAll("\n", "\r")), "CR alone"],
    [rawAgent("\0\x01\x02"), "binary"],
    [{ files: { ".claude/agents/README.md": "# Our agents" } }, "only documentation", { severity: "info" }],
  ],
});
