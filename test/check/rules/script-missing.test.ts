import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, hooksOf, plugin, py, sh, withFiles } from "../tiny-repo.ts";

testRule("script-missing", {
  valid: [
    py("pass"),
    hook(`[ -x ${HOOKS}/mine.sh ] && ${HOOKS}/mine.sh`),
    hook('"$CLAUDE_PROJECT_DIR"/node_modules/.bin/prettier --check .'),
    hook("python3 -m guards.check; /usr/bin/true; bun run lint; uv run ruff check src/; $TOOL/x.sh"),
    withFiles(hook('cd "$CLAUDE_PROJECT_DIR"/tools && ./g.sh'), { "tools/g.sh": "#!/bin/sh\n" }),
    sh("./gradlew test"),
  ],
  invalid: [
    [hook('python3 "$CLAUDE_PROJECT_DIR"/scripts/build/guard.py'), "scripts/build/guard.py"],

    [hook(`python3 ${HOOKS}/gone.py`), "python3 exits 2"],
    [hook(`uv run --with x ${HOOKS}/gone.py`), "gone.py"],
    [hook(`env A=1 ${HOOKS}/gone.sh`), "goes ahead unchecked"],
    [hook("node", { args: ["${CLAUDE_PROJECT_DIR}/gone.js"] }), "`gone.js`"],
    [hook('node "$(git rev-parse --show-toplevel)/gone.js" || exit 2'), "fails closed"],
    [hook("bash -c 'node \"${CLAUDE_PROJECT_DIR:-.}/gone.js\"'"), "`gone.js`"],
    [sh('source "$(dirname "$0")/lib.sh"'), "lib.sh", { at: "h.sh:2" }],
    [
      plugin({
        "hooks/hooks.json": JSON.stringify({ hooks: hooksOf({ command: '"${CLAUDE_PLUGIN_ROOT}"/g.sh' }) }),
      }),
      "`g.sh`",
    ],
  ],
});
