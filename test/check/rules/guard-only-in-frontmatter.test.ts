import { testRule } from "../rule-tester.ts";
import { AGENT, HOOKS, hook, hooksOf, settings, wiredIn, withFiles } from "../tiny-repo.ts";

const inAgent = (command, options) => ({ files: wiredIn("frontmatter", hook(command, options)).files });
const inSettings = (command) => settings({ hooks: hooksOf({ command }) }).files;

testRule("guard-only-in-frontmatter", {
  valid: [
    withFiles(inAgent("exit 2"), inSettings("exit 2")),
    withFiles(inAgent(`${HOOKS}/g.sh`), inSettings(`grep -q a && ${HOOKS}/g.sh`)),
    { files: { "~/.claude/agents/a.md": inAgent("exit 2").files[AGENT] } },
  ],
  invalid: [
    [inAgent("exit 2"), "runs unguarded"],
    [inAgent("some-guard --strict"), "runs unguarded"],
    [withFiles(inAgent("exit 2"), inSettings("echo other")), "never trusted"],
    [inAgent("date >> log"), "only in frontmatter", { severity: "info" }],
    [inAgent("lint || exit 2", { event: "PostToolUse" }), "only in frontmatter", { severity: "info" }],
  ],
});
