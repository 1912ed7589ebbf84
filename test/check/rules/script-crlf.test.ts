import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, withFiles } from "../tiny-repo.ts";

const crlf = (command, name, text) =>
  withFiles(hook(command), { [`.claude/hooks/${name}`]: text.replaceAll("\n", "\r\n") });

testRule("script-crlf", {
  valid: [
    crlf(`python3 ${HOOKS}/h.py`, "h.py", "#!/usr/bin/env python3\npass\n"),
    crlf(`node ${HOOKS}/h.js`, "h.js", "#!/usr/bin/env node\n1\n"),
  ],
  invalid: [
    [
      withFiles(hook(`bash ${HOOKS}/h.sh`), { ".claude/hooks/h.sh": "# guard\rexit 2\r" }),
      "CR line",
      { fixed: "guard\nexit 2\n" },
    ],

    [
      crlf(`${HOOKS}/h.py`, "h.py", "#!/usr/bin/env python3\npass\n"),
      "shebang",
      { at: "h.py:1", fixed: "python3\npass\n" },
    ],
    [crlf(`bash ${HOOKS}/h.sh`, "h.sh", "true\nexit 2\n"), "CRLF", { fixed: "true\nexit 2\n" }],
  ],
});
