import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, js, py, sh, withFiles } from "../tiny-repo.ts";

testRule("script-not-executable", {
  valid: [sh("true"), { ...withFiles(hook(`bash ${HOOKS}/h.sh`), sh("true").files), executable: [] }],
  invalid: [
    [{ ...py("pass"), executable: [] }, "not executable", { at: "h.py:1", fixed: "pass" }],
    [
      {
        ...withFiles(hook("${CLAUDE_PROJECT_DIR}/.claude/hooks/h.cjs", { args: [] }), js("").files),
        executable: [],
      },
      "chmod +x",
      { fixed: "node" },
    ],
  ],
});
