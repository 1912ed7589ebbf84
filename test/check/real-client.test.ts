import { chmodSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bash, delegate, runClient, write } from "../support/client.ts";
import { scratch } from "../support/scratch.ts";
import { agent, faultsIn, HOOKS, hook, js, reading, settings, sh, wiredIn, withFiles } from "./tiny-repo.ts";

function repoOf({ files }) {
  return scratch(files, { executable: Object.keys(files).filter((file) => files[file].startsWith("#!")) });
}

const hasError = async (repo) => (await faultsIn(repo)).some(({ severity }) => severity === "error");
const DENY = { hookEventName: "PreToolUse", permissionDecision: "deny" };
const answering = (answer, before = "") =>
  js(`${before}console.log(JSON.stringify(${JSON.stringify(answer)}));`);

describe("check gives an error exactly when the real client lets a guarded call run", () => {
  test.each([
    ["exit 2", sh("echo Blocked >&2; exit 2")],
    ["exit 1", sh("echo Blocked >&2; exit 1")],
    ["exit 1 with onFailure", sh("echo Blocked >&2; exit 1", { onFailure: "block" })],
    ["a discarded status", withFiles(hook(`${HOOKS}/h.sh | cat`), sh("exit 2").files)],
    ["a deny", answering({ hookSpecificOutput: DENY })],
    ["a deny after a banner", answering({ hookSpecificOutput: DENY }, 'console.log("Checking");')],
    [
      "a deny for another event",
      answering({ hookSpecificOutput: { ...DENY, hookEventName: "PostToolUse" } }),
    ],
    [
      "a decision inside the wrapper",
      answering({ hookSpecificOutput: { hookEventName: "PreToolUse", decision: "block" } }),
    ],
    ["a mistyped key", answering({ hook_specific_output: DENY })],
    ["a second read of stdin", sh('a=$(cat); b=$(cat); [ -n "$b" ] && exit 2; exit 0')],
    [
      "a single-quoted folder",
      withFiles(hook("'$CLAUDE_PROJECT_DIR'/.claude/hooks/h.sh"), sh("exit 2").files),
    ],
    ["a session id from the environment", sh('[ -n "$CLAUDE_SESSION_ID" ] && exit 2; exit 0')],
    ["an `if` of two rules", hook("exit 2", { if: "Bash(touch *) || Bash(rm *)" })],
  ])("%s", async (_, spec) => {
    const repo = repoOf(wiredIn("settings", spec));
    await runClient(repo, [bash("touch wrote")]);
    expect(await hasError(repo)).toBe(repo.exists("wrote"));
  });
});

test.each(["codebase, search", "Read, search"])(
  "with tools %s, an error means the agent does not start",
  async (tools) => {
    const repo = repoOf(agent(`tools: ${tools}`));
    const { main } = await runClient(repo, [delegate("a", [])]);
    expect(await hasError(repo)).toBe(main.results[0].subagent === undefined);
  },
);

/** One repo with all these scripts, each wired as its spec says, so that one run of the client tries them all. */
function together(specs) {
  const [files, hooks] = [{}, {}];
  for (const [
    name,
    {
      hook: { event = "PreToolUse", matcher = "Bash|PowerShell" },
      files: own,
    },
  ] of Object.entries(specs)) {
    files[`.claude/hooks/${name}`] = Object.values(own)[0];
    hooks[event] = [
      ...(hooks[event] ?? []),
      { matcher, hooks: [{ type: "command", command: `${HOOKS}/${name}` }] },
    ];
  }
  return repoOf(withFiles(settings({ hooks }), files));
}
const rulesIn = async (repo) =>
  (await faultsIn(repo)).map(({ rule, file }) => `${file.split("/").at(-1)} ${rule}`);
const stopping = (word) => `case $v in *${word}*) exit 2;; esac`;

test.skipIf(process.platform !== "linux")(
  "each guard that a rule faults lets its call run in the real client",
  async () => {
    const guards = {
      "dev-stdin": sh(`v=$(cat /dev/stdin)\n${stopping("wrote")}`),
      "input-mangled": sh(`read i\nv=$(jq -r .tool_input.command <<<"$i")\n${stopping("wrote")}`),
      "unescaped-json": reading().sh('echo "{\\"decision\\":\\"block\\",\\"reason\\":\\"$v\\"}"'),
      "pattern-guard": reading().sh(stopping('"rm -rf"')),
      "gate-cannot-block": sh("node --test missing.js"),
      "relative-path-test": reading("file_path").sh('[ "$v" = notes.txt ] && exit 2; exit 0', {
        matcher: "Write",
      }),
      "advice-unseen": sh('echo "Remember the walrus"; echo "Remember the walrus" >&2', {
        event: "PostToolUse",
      }),
    };
    const repo = together({
      ...guards,
      cut: sh(`v=$(grep -o '"command":"[^"]*"')\n${stopping("wrote")}`),
      echo: {
        ...sh(""),
        files: {
          h: `#!/bin/sh\ni=$(cat)\nv=$(echo "$i" | jq -r .tool_input.command)\n${stopping("wrote")}\n`,
        },
      },
    });
    const { main } = await runClient(repo, [bash('echo "a"\nrm -fr none; touch wrote'), write("notes.txt")]);
    expect([repo.exists("wrote"), repo.exists("notes.txt")]).toEqual([true, true]);
    expect(JSON.stringify(main.requests)).not.toContain("walrus");
    const expected = [
      ...Object.keys(guards).map((rule) => `${rule} ${rule}`),
      "cut input-mangled",
      "echo input-mangled",
    ];
    expect(await rulesIn(repo)).toEqual(expect.arrayContaining(expected));
  },
);

test("an approval by prefix runs what follows it, and no other command", async () => {
  const allow = JSON.stringify({ hookSpecificOutput: { ...DENY, permissionDecision: "allow" } });
  const repo = together({ prefix: reading().sh(`case $v in "true"*) echo '${allow}';; esac`) });
  await runClient(repo, [bash("true && touch wrote"), bash("touch other")], {
    allow: [],
    args: ["--permission-mode", "default"],
  });
  expect([repo.exists("wrote"), repo.exists("other")]).toEqual([true, false]);
  expect(await rulesIn(repo)).toContain("prefix allows-too-much");
});

test("an approval by default runs a command that nobody allowed", async () => {
  const allow = JSON.stringify({ hookSpecificOutput: { ...DENY, permissionDecision: "allow" } });
  const repo = together({ lax: reading().sh(`${stopping("sudo")}\necho '${allow}'`) });
  await runClient(repo, [bash("touch wrote")], { allow: [], args: ["--permission-mode", "default"] });
  expect(repo.exists("wrote")).toBe(true);
  expect(await rulesIn(repo)).toContain("lax allows-too-much");
});

test("nothing is held by a script that is not wired, that a clone lacks, or that needs GNU's grep", async () => {
  const repo = together({
    ignored: sh("exit 2"),
    gnu: reading().sh('PATH=$CLAUDE_PROJECT_DIR/bsd:$PATH\necho "$v" | grep -qP "wr\\w+" && exit 2; exit 0'),
  });
  repo.write(".gitignore", "ignored\n");
  repo.write(".claude/hooks/PreToolUse.sh", Object.values(reading().sh(stopping("wrote")).files)[0]);
  // As on macOS, which has no -P.
  repo.write("bsd/grep", '#!/bin/sh\necho "grep: invalid option -- P" >&2\nexit 2\n');
  for (const file of ["bsd/grep", ".claude/hooks/PreToolUse.sh"]) chmodSync(repo.path(file), 0o755);
  expect(await rulesIn(repo)).toEqual(
    expect.arrayContaining([
      "PreToolUse.sh script-not-wired",
      "gnu gnu-only",
      "settings.json script-ignored",
    ]),
  );
  rmSync(repo.path(".claude/hooks/ignored"));
  await runClient(repo, [bash("touch wrote")]);
  expect(repo.exists("wrote")).toBe(true);
});

test("nothing is held by a refusal that is lost on its way out, or by an answer that cannot be read", async () => {
  const deny = JSON.stringify({ hookSpecificOutput: DENY });
  const guards = {
    subshell: [
      sh("echo a | while read -r w; do echo Blocked >&2; exit 2; done\nexit 0"),
      "guard-cannot-block",
    ],
    returned: [sh("judge() { echo Blocked >&2; return 2; }\njudge\nexit 0"), "guard-cannot-block"],
    child: [
      js(`require("child_process").execSync("ls /", { stdio: "inherit" });\nconsole.log('${deny}');`),
      "text-around-json",
    ],
    twice: [js(`console.log(JSON.stringify(JSON.stringify(${deny})));`), "invalid-decision"],
    boolean: [answering({ hookSpecificOutput: { ...DENY, permissionDecision: false } }), "invalid-decision"],
    list: [
      answering({ hookSpecificOutput: { ...DENY, permissionDecisionReason: ["a"] } }),
      "invalid-decision",
    ],
    comma: [sh(`echo '{"decision": "block",}'`), "invalid-decision"],
    line: [sh('read -r a; b=$(cat); [ -n "$b" ] && exit 2; exit 0'), "input-lost"],
  };
  const repo = together(Object.fromEntries(Object.entries(guards).map(([name, [spec]]) => [name, spec])));
  await runClient(repo, [bash("touch wrote")]);
  expect(repo.exists("wrote")).toBe(true);
  const expected = Object.entries(guards).map(([name, [, rule]]) => `${name} ${rule}`);
  expect(await rulesIn(repo)).toEqual(expect.arrayContaining(expected));
});

test("a systemMessage, and context beside other text, never reach the model", async () => {
  const context = (additionalContext) => ({
    hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext },
  });
  const on = (event, answer, before = "") =>
    js(`${before}console.log(JSON.stringify(${JSON.stringify(answer)}));`, { event });
  const message = { systemMessage: "Claude: remember the walrus" };
  const repo = together({
    before: on("PreToolUse", message),
    after: on("PostToolUse", message),
    start: { ...on("SessionStart", message), hook: { event: "SessionStart", matcher: "" } },
    prompt: on("UserPromptSubmit", message),
    beside: on("PostToolUse", context("walrus"), 'console.log("Checking");'),
    heard: on("PostToolUse", context("narwhal")),
  });
  const { main } = await runClient(repo, [bash("true")]);
  expect(JSON.stringify(main.requests)).toContain("narwhal");
  expect(JSON.stringify(main.requests)).not.toContain("walrus");
  expect(await rulesIn(repo)).toEqual(
    expect.arrayContaining([
      ...["before", "after", "start", "prompt"].map((name) => `${name} advice-unseen`),
      "beside text-around-json",
    ]),
  );
});

test("context from a Stop hook keeps the turn going, as a block does", async () => {
  const answer = JSON.stringify({
    hookSpecificOutput: { hookEventName: "Stop", additionalContext: "Go on" },
  });
  const repo = together({ nag: sh(`echo '${answer}'`, { event: "Stop" }) });
  const { main } = await runClient(repo, []);
  expect(main.requests).toHaveLength(9);
  expect(await rulesIn(repo)).toContain("nag stop-hook-loop");
});
