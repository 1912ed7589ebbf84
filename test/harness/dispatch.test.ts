import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { tryCall } from "../../src/index.ts";
import { agentFile, group, says, settings, specific, wired } from "../support/hooks.ts";
import { scratch } from "../support/scratch.ts";

const ask = (repo, call, options) => tryCall(call, { dir: repo.project, ...options });
const ran = ({ hooks }) => hooks.filter(({ status }) => status === "ran").length;

test("identical handlers run once, with the last one's options", async () => {
  const repo = wired([
    group({ command: "exit 1", onFailure: "block" }, "Bash"),
    group("exit 1", "*"),
    "exit  1",
  ]);
  const result = await ask(repo, "ls");
  expect([ran(result), result.outcome]).toEqual([2, "pass"]);
});

test("frontmatter hooks run for their agent, in a trusted folder", async () => {
  const hooks = { PreToolUse: [group("exit 2")], Stop: [group("exit 2")] };
  const repo = scratch({ ".claude/agents/a.md": agentFile("a", hooks) });
  const outcome = async (call) => (await ask(repo, call)).outcome;
  expect(await outcome({ agent: "a" })).toBe("block");
  expect(await outcome({ payload: { agent_type: "a" } })).toBe("block");
  expect(await outcome({ agent: "a", event: "SubagentStop" })).toBe("block");
  expect(await outcome({ agent: "a", trusted: false })).toBe("pass");
  expect(await outcome({})).toBe("pass");
});

test("a Bash matcher gets Monitor's command in Bash's form", async () => {
  const repo = wired([group("cat >bash", "Bash"), group("cat >both", "Bash|Monitor")]);
  await ask(repo, { tool: "Monitor", command: "touch a" });
  expect(["bash", "both"].map((file) => JSON.parse(repo.read(file)).tool_name)).toEqual(["Bash", "Monitor"]);
});

test("a changed input is reported, and blocks if the tool would refuse it", async () => {
  const changed = (updatedInput) => ask(wired(says(specific({ updatedInput }))), "ls");
  expect(await changed({ command: "ls -l" })).toMatchObject({
    outcome: "pass",
    updatedInput: { command: "ls -l" },
  });
  expect((await changed({ timeout: 5 })).outcome).toBe("block");
});

test("each event's matcher tests its own field", async () => {
  const repo = wired(group("echo hi", "resume"), {}, "SessionStart");
  expect((await ask(repo, { event: "SessionStart" })).hooks[0].why).toContain('does not match "startup"');
  expect((await ask(repo, { event: "SessionStart", payload: { source: "resume" } })).context).toBe("hi");
  expect(ran(await ask(wired(group("true", "Bash"), {}, "Stop"), { event: "Stop" }))).toBe(1);
  expect(ran(await ask(wired({ command: "true", if: "Bash" }, {}, "Stop"), { event: "Stop" }))).toBe(0);
});

test("disableAllHooks is named as the cause", async () => {
  const repo = wired("exit 2", { ".claude/settings.local.json": '{"disableAllHooks": true}' });
  expect((await ask(repo, "ls")).hooks[0].why).toBe("disableAllHooks is set in .claude/settings.local.json");
});

test("a plugin's hook gets its root, which no other hook may name", async () => {
  const handler = { command: "sh", args: ["${CLAUDE_PLUGIN_ROOT}/guard.sh"] };
  const repo = wired(handler, { "p/hooks/hooks.json": settings(handler), "p/guard.sh": "exit 2" });
  const { hooks } = await ask(repo, "ls", { pluginDirs: [repo.path("p")] });
  expect(hooks.map(({ outcome }) => outcome)).toEqual(["pass", "block"]);
});

test("files lie over the project, and never reach it", async () => {
  const repo = wired("sh scripts/guard.sh", {
    "scripts/guard.sh":
      "cat db/q.sql db/kept linked/a >&2; echo changed >db/q.sql; echo changed >src/a.ts; git add db; exit 2",
    "db/q.sql": "real ",
    "db/kept": "kept ",
    "src/a.ts": "real",
  });
  symlinkSync(repo.home, repo.path("linked"));
  const before = repo.snapshot();
  const files = { "db/q.sql": "case ", "linked/a": "a" };
  expect((await ask(repo, { tool: "Write", input: { file_path: "src/a.ts" }, files })).reason).toBe(
    "case kept a",
  );
  expect(repo.snapshot()).toEqual(before);
  expect([repo.git("ls-files"), repo.exists("~/a")]).toEqual(["", false]);
});

test("a file named by its absolute path is copied too", async () => {
  const repo = wired(
    `node -e 'fs.writeFileSync(JSON.parse(fs.readFileSync(0)).tool_input.file_path, "changed")'`,
    { a: "real" },
  );
  await ask(repo, { tool: "Write", input: { file_path: repo.path("a") }, files: { a: "case" } });
  expect(repo.read("a")).toBe("real");
});

test.each([
  { files: { "../a": "" } },
  { files: { "/a": "" } },
  { files: { "a/../../b": "" } },
  { cwd: ".." },
])("%j is refused", (call) => expect(ask(wired("true"), call)).rejects.toThrow("inside the project"));

test("a working directory that the project lacks is made in scratch", async () => {
  const repo = wired('[ "$(pwd)" = "$CLAUDE_PROJECT_DIR/a b/c" ] && exit 2');
  expect((await ask(repo, { cwd: "a b/c" })).outcome).toBe("block");
  expect(repo.exists("a b")).toBe(false);
});

test("each call is a new session, with a transcript that can be read", async () => {
  const repo = wired(
    `node -e 'console.log(fs.readFileSync(JSON.parse(fs.readFileSync(0)).transcript_path, "utf8"))'`,
  );
  const [first, second] = [await ask(repo, "ls"), await ask(repo, "ls")];
  expect(first.hooks[0].stdout).toContain('"role":"assistant"');
  expect(first.payload.session_id).not.toBe(second.payload.session_id);
});
