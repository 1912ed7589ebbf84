import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, py, withFiles } from "../tiny-repo.ts";

const direct = (name, text) => ({
  ...withFiles(hook(`${HOOKS}/${name}`), { [`.claude/hooks/${name}`]: text }),
  executable: [`.claude/hooks/${name}`],
});

testRule("script-shebang", {
  valid: [direct("h.sh", "exit 0\n"), py("pass")],
  invalid: [
    [direct("h.py", "import sys\n"), "#!/usr/bin/env python3"],
    [direct("h.js", "\uFEFF#!/usr/bin/env node\n"), "byte-order mark", { fixed: "#!" }],
  ],
});
