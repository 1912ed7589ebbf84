import { testRule } from "../rule-tester.ts";
import { HOOKS, sh, py } from "../tiny-repo.ts";


testRule("script-unreadable", {
valid: [sh("true")],
invalid: [[sh("#".repeat(600_000)), "larger than 512 KiB", { at: "h.sh:1" }],
[py("\0"), "binary"],
[{ ...hook(`${HOOKS}/h.sh`), links: { ".claude/hooks/h.sh": "h.sh" } }, "link loop"]],
});
