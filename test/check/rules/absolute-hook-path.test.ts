import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, hooksOf } from "../tiny-repo.ts";

testRule("absolute-hook-path", {
  valid: [
    hook("cd /tmp && date >> log"),

    hook(`/usr/bin/python3 ${HOOKS}/h.py >> /tmp/log`),
    hook('afplay /System/Library/Sounds/Glass.aiff; ls "$CLAUDE_PROJECT_DIR"/home/a'),
    hook("grep -q /home/ && exit 2"),
    {
      files: {
        ".claude/settings.local.json": JSON.stringify({ hooks: hooksOf({ command: "/home/me/g.sh" }) }),
      },
    },
  ],
  invalid: [
    [hook('node "D:\\work\\app\\guard.js"'), "D:\\work"],
    [hook("cd /srv/app && ./guard.sh"), "/srv/app"],

    [hook("python3 /home/dev/app/.claude/hooks/g.py"), "${CLAUDE_PROJECT_DIR}/.claude/hooks/g.py"],
    [hook("node", { args: ["/workspaces/app/g.js"] }), "/workspaces/app/g.js"],
    [hook("python C:\\Users\\dev\\g.py"), "C:\\Users"],
    [hook("cd /Users/dev/app && npm test"), "/Users/dev/app"],
    [hook("~/code/app/g.sh"), "~/code/app/g.sh"],
  ],
});
