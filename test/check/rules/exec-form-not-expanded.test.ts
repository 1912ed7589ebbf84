import { testRule } from "../rule-tester.ts";
import { hook } from "../tiny-repo.ts";

testRule("exec-form-not-expanded", {
  valid: [
    hook("node", { args: ["${CLAUDE_PROJECT_DIR}/g.js"] }),
    hook("sh", { args: ["-c", '"$CLAUDE_PROJECT_DIR"/g.sh'] }),
  ],
  invalid: [
    [hook("node", { args: ["$CLAUDE_PROJECT_DIR/g.js"] }), "`$CLAUDE_PROJECT_DIR/g.js`"],
    [hook("node", { args: ["${HOME}/g.js"] }), "no shell"],
    [hook("~/g.sh", { args: [] }), "`~/g.sh`"],
    [hook("node g.js", { args: ["-x"] }), "one program's name"],
  ],
});
