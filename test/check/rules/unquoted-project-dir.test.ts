import { testRule } from "../rule-tester.ts";
import { HOOKS, hook } from "../tiny-repo.ts";

testRule("unquoted-project-dir", {
  valid: [
    hook(`${HOOKS}/g.sh`),
    hook('node "${CLAUDE_PROJECT_DIR}/g.js"'),
    hook('d=$CLAUDE_PROJECT_DIR; "$d"/g.sh'),
    hook("node", { args: ["${CLAUDE_PROJECT_DIR}/g.js"] }),
  ],
  invalid: [
    [
      hook("node ${CLAUDE_PROJECT_DIR}/g.js"),
      "unquoted",
      { severity: "warning", fixed: 'node \\"${CLAUDE_PROJECT_DIR}\\"/g.js' },
    ],
    [
      hook("cd $CLAUDE_PROJECT_DIR && make"),
      "space",
      { severity: "warning", fixed: 'cd \\"$CLAUDE_PROJECT_DIR\\" && make' },
    ],
    [
      hook("date >> $CLAUDE_PROJECT_DIR/log; guard; bash -c 'node $CLAUDE_PROJECT_DIR/g.js'"),
      "unquoted",
      { severity: "warning" },
    ],
    [
      hook("node $CLAUDE_PROJECT_DIR/g.js", { event: "Notification" }),
      "unquoted",
      { severity: "info", fixed: "g.js" },
    ],
    [
      hook("python3 $CLAUDE_PROJECT_DIR/g.py"),
      "everything that it matches is blocked",
      { severity: "warning", fixed: "g.py" },
    ],
    [hook("node '$CLAUDE_PROJECT_DIR/g.js'"), "single quotes", { severity: "error" }],
  ],
});
