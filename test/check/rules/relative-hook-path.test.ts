import { testRule } from "../rule-tester.ts";
import { hook, sh, withFiles } from "../tiny-repo.ts";

testRule("relative-hook-path", {
  valid: [
    hook('cd "$CLAUDE_PROJECT_DIR" && ./g.sh'),
    hook("npm test; prettier --write src/a.ts"),
    sh("./gradlew test"),
    hook("sh scripts/hello.sh", { event: "SessionStart", matcher: "startup" }),
  ],
  invalid: [
    [withFiles(hook('sh -c "sh .claude/hooks/h.sh"'), { ".claude/hooks/h.sh": "exit 2" }), "h.sh"],

    [hook("pwsh -NoProfile -File .claude/hooks/h.ps1"), "h.ps1"],

    [hook("cd .claude/hooks && ./g.sh"), "/.claude/hooks/g.sh"],
    [hook('node "$PWD/g.js"'), "relative path"],

    [
      withFiles(hook("./g.sh --strict"), { "g.sh": "#!/bin/sh\n" }),
      "`./g.sh`",
      { severity: "info", fixed: '"\\"$CLAUDE_PROJECT_DIR\\"/g.sh --strict"' },
    ],
    [
      withFiles(hook("bun g.js"), { "g.js": 'console.error("Started");' }),
      "`g.js`",
      { severity: "info", fixed: "g.js" },
    ],
    [hook("uv run .claude/hooks/g.py"), "After a `cd`"],
    [hook("python3", { args: ["hooks/g.py"] }), "${CLAUDE_PROJECT_DIR}/hooks/g.py"],
  ],
});
