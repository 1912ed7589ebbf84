import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../support/scratch.ts";
import { faultsIn, HOOKS, hook, makeRepo, wiredIn, withFiles } from "./tiny-repo.ts";

const FOLDER = join(ROOT, "test/fixtures/correct-hooks");
const MATCHERS = { shell: "Bash|PowerShell", edit: "Edit|MultiEdit|Write", any: "*", none: "" };

/** Each file is named `<event>.<tools>.<what it shows>.<ending>`. */
const SCRIPTS = readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), "utf8")]);

async function rulesBroken(name, text) {
  const [event, tools] = name.split(".");
  const spec = withFiles(hook(`${HOOKS}/${name}`, { event, matcher: MATCHERS[tools] }), {
    [`.claude/hooks/${name}`]: text,
  });
  return (await faultsIn(makeRepo(wiredIn("settings", spec)))).map(({ rule, line }) => `${rule}:${line}`);
}

/** These are sound but for a pattern that a respelling gets past. */
const MATCH_TEXT = /class|force-push|heredoc-json|listener/;
const othersBroken = async (name, text) =>
  (await rulesBroken(name, text)).filter(
    (found) => !(MATCH_TEXT.test(name) && found.startsWith("pattern-guard")),
  );

describe("a correct script gives no error or warning", () => {
  test.each(SCRIPTS)("%s", async (name, text) => expect(await othersBroken(name, text)).toEqual([]));
  test.each(SCRIPTS.filter(([, text]) => !text.includes("env -S")))("%s, with CRLF", async (name, text) => {
    expect(await othersBroken(name, text.replaceAll("\n", "\r\n"))).toEqual(["script-crlf:1"]);
  });
});

/** The rule, the scripts that the slip can be made in, and the slip. */
const SLIPS = [
  [
    "guard-exit-one",
    /^PreToolUse(?!.*(deny-helper|json|decide|async))/,
    /(exit[ (]|return |exitCode = |EXIT_BLOCK = )2/g,
    "$11",
  ],
  ["wrong-input-field", /^(Pre|Perm)/, /tool_input/g, "parameters"],
  [
    "block-reason-on-stdout",
    /^PreToolUse(?!.*(deny-helper|json|decide|async))/,
    /1?>&2|, file=sys.stderr|(?<=\.)stderr(?=\.write)|(?<=console\.)error/g,
    (found) => ({ stderr: "stdout", error: "log" })[found] ?? "",
  ],
  [
    "hook-event-name",
    /deny-helper|json|decide|async|allow-tests|context.mjs/,
    /"?hookEventName"?: [\w"]+,?/g,
    "",
  ],
  ["invalid-decision", /deny-helper|json|async|filter|todo|types/, /(ecision"?: )"\w+"/g, '$1"reject"'],
  ["stop-hook-loop", /^Stop/, /stop_hook_active/g, "cwd"],
  ["jq-unchecked", /deny-helper|posix|json|before-commit/, /^(hash|type|which|command -v) jq.*/gm, ""],
];

describe.each(SLIPS)("the slip that %s is for", (rule, names, from, to) => {
  test.each(SCRIPTS.filter(([name]) => names.test(name)))("is found in %s", async (name, text) => {
    expect((await rulesBroken(name, text.replace(from, to))).join()).toContain(rule);
  });
});

test.each([
  ["PostToolUse", "jq -r '.tool_input.file_path' | { read -r f; case $f in *.go) gofmt -w \"$f\";; esac; }"],
  ["PostToolUse", "jq -r '.tool_input.file_path // empty' | xargs -r ruff format 2>/dev/null || true"],
  ["PostToolUse", 'cd "$CLAUDE_PROJECT_DIR" && npm run --silent lint 1>&2 || exit 2'],
  ["PreToolUse", "jq -c '{tool: .tool_name, input: .tool_input}' >> ~/.claude/calls.jsonl"],
  [
    "PreToolUse",
    "python3 -c \"import json,sys; p=json.load(sys.stdin)['tool_input'].get('file_path',''); sys.exit(2 if '.env' in p else 0)\"",
  ],
  [
    "PreToolUse",
    "node -e 'const e=JSON.parse(fs.readFileSync(0));if(/sudo/.test(e.tool_input.command)){console.error(\"No sudo\");process.exit(2)}'",
  ],
  ["PreToolUse", "if grep -q 'prod-db'; then echo 'Ask before using production.' >&2; exit 2; fi"],
  ["PreToolUse", "command -v some-guard >/dev/null 2>&1 && some-guard hook || true"],
  ["SessionStart", "echo 'Use pnpm. Never run ./deploy.sh.' && git log --oneline -5"],
  ["SessionStart", 'cat "$CLAUDE_PROJECT_DIR"/NOTES.md 2>/dev/null'],
  ["Notification", 'osascript -e \'display notification "Claude needs you" with title "Claude Code"\''],
  ["Stop", "printf '\\a'; date +%s >> \"$HOME/.claude/stops.log\""],
])("a correct inline %s hook gives no error or warning: %s", async (event, command) => {
  expect(await faultsIn(makeRepo(wiredIn("settings", hook(command, { event }))))).toEqual([]);
});
