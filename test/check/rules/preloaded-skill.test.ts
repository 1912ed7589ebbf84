import { testRule } from "../rule-tester.ts";
import { agent, withFiles } from "../tiny-repo.ts";

const using = (text) =>
  withFiles(agent("tools: Read\nskills: [style]"), { ".claude/skills/style/SKILL.md": text });

testRule("preloaded-skill", {
  valid: [using("---\nname: style\n---\nBe brief! `x` is code.")],
  invalid: [
    [using("Status: !`git status`"), "inline shell", { at: "a.md:5" }],
    [using("---\nhooks:\n  Stop: []\n---\n"), "do not fire"],
    [agent("skills: gone"), "`gone`", { severity: "info" }],
  ],
});
