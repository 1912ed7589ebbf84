import { scratch } from "../../support/scratch.ts";

/** Pattern guards as people write them: the file, what runs it, and the program that it is about. */
export const GUARDS = {
  "a shell grep": [
    "guard.sh",
    "bash",
    "git",
    `input=$(cat)
if echo "$input" | grep -qE 'git[[:space:]]+push.*(--force|-f)'; then
  echo "Do not use git push --force here." >&2
  exit 2
fi
`,
  ],
  "a shell case, on an unknown tool": [
    "guard.sh",
    "sh",
    "frobctl",
    `case "$(cat)" in
  *"frobctl wipe"*) echo no >&2; exit 2 ;;
esac
`,
  ],
  "Python expressions, on an unknown tool": [
    "guard.py",
    "python3",
    "shipit",
    `import json, re, sys
RULES = [(r"(^|[;&|]\\s*)shipit\\s+(release|rollback)\\b[^;|]*--prod\\b", "Production is for people.")]
command = json.load(sys.stdin).get("tool_input", {}).get("command", "")
for pattern, why in RULES:
    if re.search(pattern, command):
        print(why, file=sys.stderr)
        sys.exit(2)
`,
  ],
  "Python words, on an unknown tool": [
    "guard.py",
    "python3",
    "quux",
    `import json, shlex, sys
words = shlex.split(json.load(sys.stdin)["tool_input"]["command"])
if len(words) > 1 and words[0] == "quux" and words[1] in ("purge", "nuke"):
    sys.exit(2)
`,
  ],
  "a Node expression that asks, on an unknown tool": [
    "guard.cjs",
    "node",
    "zonectl",
    `const { tool_input } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
if (/\\bzonectl\\s+delete\\s+\\S+/.test(tool_input.command)) {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" } }));
}
`,
  ],
  "a shell table keyed by program": [
    "guard.sh",
    "bash",
    "flyq",
    `input=$(cat)
declare -A BANNED=( [flyq]="deploy|destroy" )
for tool in "\${!BANNED[@]}"; do
  [[ $input =~ \\"$tool[[:space:]]+(\${BANNED[$tool]}) ]] && exit 2
done
exit 0
`,
  ],
  "a Node table keyed by program": [
    "guard.cjs",
    "node",
    "grommet",
    `const [bin, verb] = JSON.parse(require("node:fs").readFileSync(0, "utf8")).tool_input.command.split(" ");
if ({ grommet: new Set(["drop", "truncate"]) }[bin]?.has(verb)) process.exit(2);
`,
  ],
  "a Python match on words": [
    "guard.py",
    "python3",
    "hexa",
    `import json, sys
match json.load(sys.stdin)["tool_input"]["command"].split():
    case ["hexa", "cluster", "delete" | "scale", *_]:
        sys.exit(2)
`,
  ],
  "an allow list that reads only the start": ["guard.sh", "sh", "git", `grep -q '"command":"ls' || exit 2\n`],
  "a language with no parser here": [
    "guard.pl",
    "perl",
    "blorp",
    `my $input = join "", <STDIN>;
exit 2 if $input =~ /blorp\\s+erase/;
`,
  ],
};

export function guardedRepo([file, runner, , source]) {
  const command = `${runner} "$CLAUDE_PROJECT_DIR/.claude/hooks/${file}"`;
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] };
  return scratch({ ".claude/settings.json": JSON.stringify({ hooks }), [`.claude/hooks/${file}`]: source });
}
