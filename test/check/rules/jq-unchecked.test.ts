import { testRule } from "../rule-tester.ts";
import { hook, sh } from "../tiny-repo.ts";

const GUARD = "cmd=$(jq -r .tool_input.command)\ncase $cmd in *rm*) exit 2;; esac";

testRule("jq-unchecked", {
  valid: [
    sh("jq -n 1 >/dev/null || exit 2\n[[ $(jq -r .cwd) == *prod ]] && exit 2"),

    sh('case $(jq -r .cwd) in "") exit 2;; *prod) exit 2;; esac'),
    sh("set -e\ntrap '[ $? -eq 0 ] || exit 2' EXIT\nc=$(jq -r .cwd)\n[[ $c == *prod ]] && exit 2"),

    sh("f=$(jq -r .cwd)\nif [[ $f == */src ]]; then exit 0; else exit 2; fi"),

    sh("set -eE\nfail() { exit 2; }\ntrap fail ERR\nf=$(jq -r .cwd)\n[[ $f == *x ]] && exit 2"),

    sh("case $(jq -r .tool_input.command) in ls*) exit 0;; *) exit 2;; esac"),
    hook("jq -r .tool_input.command | grep -q ^git || exit 2"),

    sh(`command -v jq >/dev/null || exit 2\n${GUARD}`),
    sh(`for tool in jq git; do command -v "$tool" || exit 2; done\n${GUARD}`),
    sh("cmd=$(jq -r .tool_input.command) || exit 2"),
    sh("if ! cmd=$(jq -r .tool_input.command); then exit 2; fi"),
    sh(`${GUARD}\n[ -z "$cmd" ] && exit 2`),
    sh(`set -euo pipefail\n${GUARD}`, { onFailure: "block" }),
    sh(GUARD, { event: "PostToolUse" }),
    hook("jq -r .tool_input.command >> log"),
    sh(`command -v jq || { echo "Fetching jq" >&2; ./get-jq; }\n${GUARD}`),
  ],
  invalid: [
    [sh('JQ=${JQ:-jq}\nf=$("$JQ" -r .tool_input.file_path)\nif [[ $f == *.pem ]]; then exit 2; fi'), "jq"],
    [sh("cd app || exit 2\n[[ $(jq -r .cwd) == *prod ]] && exit 2"), "jq"],

    [sh('field() { jq -r "$1"; }\n[[ $(field .tool_input.command) == *sudo* ]] && exit 2'), "jq"],
    [sh("f=$(jq -r .tool_input.file_path)\n[[ $f != *.env ]] || exit 2"), "jq"],
    [sh("f=$(jq -r .tool_input.file_path)\nif [[ $f != *.env ]]; then :; else exit 2; fi"), "jq"],
    [sh("main() {\n [[ $(jq -r .cwd) == *prod ]] && exit 2\n}\nmain"), "jq"],

    [sh("c=$(jq -r .tool_input.command /dev/stdin)\n[[ $c == *sudo* ]] && exit 2"), "jq"],
    [
      sh(
        "c=$(jq -r .tool_input.command)\nif [[ $c == *commit* ]]; then\n if ! npm test; then exit 2; fi\nfi",
      ),
      "jq",
    ],

    [sh("cmd=$(jq -r .tool_input.command)\n[[ $cmd != *rm* ]] && exit 0\nexit 2"), "`jq`"],

    [sh(`# command -v jq\n${GUARD}`), "allows everything", { at: "h.sh:3" }],
    [sh(`set -euo pipefail\n${GUARD}`), "`jq`"],
    [sh(`${GUARD}\n[ -z "$cmd" ] && exit 0\nif [ -z "$ALLOW" ]; then exit 2; fi`), "`jq`"],
    [hook("jq -r .tool_input.command | grep -q rm && exit 2 || exit 0"), "`jq`"],
    [hook("jq -e '.tool_input.command | test(\"rm\")' && exit 2"), "`jq`"],
    [sh(`command -v jq >/dev/null || exit 0\n${GUARD}`), "without jq"],
    [
      sh(`command -v jq >/dev/null || { echo '{"systemMessage": "No jq"}'; exit 0; }\n${GUARD}`),
      "without jq",
      { severity: "info" },
    ],
    [sh(`type jq &>/dev/null || echo "no jq" >&2\n${GUARD}`), "only prints a note"],
  ],
});
