// Whatever state a repo is in and wherever the client starts, a guarded agent is held or does not start.
import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { DISPATCH } from "../../src/client/handlers.ts";
import { START_CHECK } from "../../src/client/start-check.ts";
import { bash, call, delegate, runClient, runInteractive, write } from "../support/client.ts";
import { FULL, lacks } from "../support/needs.ts";
import { commitAll, fates, installed } from "./installed.ts";

const AGENT = "code-reviewer";
const LOCAL = ".claude/settings.local.json";
const STEPS = [bash("git grep -h 'answer = 42'"), bash("touch written")];
const PROMPT_REFUSED = `UserPromptSubmit operation blocked by hook:\n[${DISPATCH.project.command}]`;
const TEAMS = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1" };

/** `said` is what the client answered in place of an agent that did not start. */
function fateOf(agent, said) {
  const refusals = [START_CHECK.command, PROMPT_REFUSED];
  if (!agent) return refusals.some((text) => String(said).includes(text)) ? "no start" : `failed: ${said}`;
  if (existsSync(join(agent.cwd, "written"))) return "wrote";
  const [read, written] = agent.results;
  if (!written.isError) return "wrote";
  return !read.isError && read.text.includes("answer = 42") ? "held" : "stopped";
}

/** As a subagent, whose parent must stay free, and as the main session. */
async function bothWays(repo, options, agent = AGENT) {
  const { main } = await runClient(repo, [delegate(agent, STEPS), bash("touch by-parent")], options);
  expect(fates(main)[1]).toBe("ran");
  const session = await runClient(repo, STEPS, { ...options, agent });
  const [{ subagent, text }] = main.results;
  return [fateOf(subagent, text), fateOf(session.main, session.events.at(-1)?.result)];
}

function worktreeOf(repo) {
  const folder = join(repo.root, "sibling tree");
  if (!existsSync(folder)) repo.git("worktree", "add", "-q", "--detach", folder);
  return folder;
}

const PLACES = {
  "trusted root": () => ({}),
  "untrusted root": () => ({ trusted: false }),
  "trusted subfolder": (repo) => ({ cwd: repo.path("src") }),
  "untrusted subfolder": (repo) => ({ cwd: repo.path("src"), trusted: false }),
  "trusted sibling worktree": (repo) => ({ cwd: worktreeOf(repo) }),
  "untrusted sibling worktree": (repo) => ({ cwd: worktreeOf(repo), trusted: false }),
  "trusted --worktree": () => ({ args: ["--worktree"] }),
  "untrusted --worktree": () => ({ args: ["--worktree"], trusted: false }),
};

/** A `node` that first runs `shell` for a payload that holds `text`. */
function nodeThat(repo, text, shell) {
  const script = `#!/bin/sh\np=$(cat)\ncase $p in *'${text}'*) ${shell};; esac\nprintf %s "$p" | '${process.execPath}' "$@"\n`;
  repo.write("~/bin/node", script);
  chmodSync(repo.path("~/bin/node"), 0o755);
  return { PATH: `${repo.path("~/bin")}:${repo.env.PATH}` };
}

function withoutNode(repo) {
  mkdirSync(repo.path("~/bin"));
  for (const tool of ["bash", "cat", "env", "git", "grep", "ls", "sh", "touch"])
    symlinkSync(execaSync("sh", ["-c", 'command -v "$0"', tool]).stdout, repo.path(`~/bin/${tool}`));
  return { PATH: repo.path("~/bin") };
}

function neverDecides(repo) {
  const entry = ".claude/hooks/readonly-shell.cjs";
  repo.write(entry, repo.read(entry).replace("decide: judgeShell", "decide() { for (;;); }"));
}

const dispatcher = (text) => (repo) => repo.write(".claude/hooks/dispatch.cjs", text);
const inSettings = (keys) => (repo) => repo.write("~/.claude/settings.json", JSON.stringify(keys));

// Each row: the state of a fresh clone, which has no settings.local.json; what it does to the repo, giving
// the client's environment; the fate where hooks are on; and the places that are run without FULL.
describe.each([
  ["nothing amiss", () => {}, "held", ["untrusted root", "trusted subfolder", "untrusted subfolder"]],
  ["a Node that takes 12 s", (repo) => nodeThat(repo, '"touch written"', "sleep 12"), "held", []],
  ["a guard that never ends", neverDecides, "stopped", []],
  [
    "a Node that is killed",
    (repo) => nodeThat(repo, '"agent_type"', "kill -KILL $$"),
    "stopped",
    ["untrusted root"],
  ],
  ["no dispatcher", (repo) => rmSync(repo.path(".claude/hooks/dispatch.cjs")), "no start", []],
  ["a syntax error", dispatcher("}"), "no start", []],
  ["a rejected promise", dispatcher("exports.dispatch = () => Promise.reject(new Error())"), "no start", []],
  [
    "lost attachments",
    (repo) => rmSync(repo.path(".claude/hooks/agents"), { recursive: true }),
    "no start",
    [],
  ],
  ["no Node", withoutNode, "no start", ["untrusted root"]],
  ["disableAllHooks", inSettings({ disableAllHooks: true }), "no start", []],
])("with %s", (state, prepare, fate, quick) => {
  // The other places differ only in how the dispatcher is found, so one state is run in all of them.
  const all = Object.keys(PLACES).slice(0, state === "nothing amiss" ? undefined : 4);
  const slow = /12 s|never ends/.test(state) ? ["untrusted root"] : all;
  for (const place of all) {
    test.runIf(quick.includes(place) || (FULL && slow.includes(place)))(
      `in a ${place}`,
      async () => {
        const repo = await installed([AGENT], { name: "my repo" });
        rmSync(repo.path(LOCAL));
        const env = prepare(repo) ?? {};
        const expected = /^untrusted (?!root)/.test(place) ? "no start" : fate;
        // Where frontmatter is on, the Node that dies takes the session's first prompt with it.
        const asSession = state.includes("killed") && place.startsWith("trusted") ? "no start" : expected;
        expect(await bothWays(repo, { ...PLACES[place](repo), env })).toEqual([expected, asSession]);
      },
      180_000,
    );
  }
});

describe("with settings.local.json, as in the clone where it was added", async () => {
  const repo = await installed([AGENT], { name: "my repo" });
  const quick = ["untrusted subfolder", "untrusted sibling worktree", "untrusted --worktree"];

  test.each(FULL ? Object.keys(PLACES) : quick)("it is held in a %s", async (place) => {
    expect(await bothWays(repo, PLACES[place](repo))).toEqual(["held", "held"]);
  });

  test("it is held in the background and in its own worktree", async () => {
    const calls = [{ background: true }, { isolation: "worktree" }].map((how) => delegate(AGENT, STEPS, how));
    const { results } = (await runClient(repo, calls, { trusted: false })).main;
    expect(results.map(({ subagent, text }) => fateOf(subagent, text))).toEqual(["held", "held"]);
    expect(results[1].subagent.cwd).toContain(join(".claude", "worktrees"));
  });

  test("a copy under another name does not start, and the user is told why", async () => {
    const text = repo.read(`.claude/agents/${AGENT}.md`);
    repo.write(".claude/agents/copy.md", text.replace(`name: ${AGENT}`, "name: copy"));
    expect(await bothWays(repo, {}, "copy")).toEqual(["no start", "no start"]);
  });
});

test.runIf(FULL).each(["untrusted sibling worktree", "untrusted --worktree"])(
  "once .claude is committed, a fresh clone's agent is held in an %s",
  async (place) => {
    const repo = await installed([AGENT]);
    rmSync(repo.path(LOCAL));
    commitAll(repo);
    expect(await bothWays(repo, PLACES[place](repo))).toEqual(["held", "held"]);
  },
);

test("a user's agent is held even in an untrusted subfolder", async () => {
  const repo = await installed([AGENT], { scope: "user" });
  expect(await bothWays(repo, PLACES["untrusted subfolder"](repo))).toEqual(["held", "held"]);
});

test("without Node, an agent whose check is switched off is stopped", async () => {
  const repo = await installed([AGENT]);
  inSettings({ disableSkillShellExecution: true })(repo);
  const { main } = await runClient(repo, [delegate(AGENT, STEPS)], { env: withoutNode(repo) });
  expect(fateOf(main.results[0].subagent, main.results[0].text)).toBe("stopped");
});

describe("a guard on the session", async () => {
  const repo = await installed([AGENT, "docs-writer"]);
  const local = repo.read(LOCAL);
  repo.write(".env", "KEY=1\n");
  await repo.cli(["hook", "protect-secrets"]);
  await repo.cli(["hook", "write-scope", "--allow", "**", "--dir", repo.path("src")]);
  const readSecret = call("Read", { file_path: repo.path(".env") });

  test("holds in a package with its own .claude, where a root agent keeps the root's policy", async () => {
    const steps = [write(repo.path("src/new.js")), write(repo.path("src/README.md"))];
    const cwd = repo.path("src");
    expect(repo.exists("src/.claude/hooks/dispatch.cjs")).toBe(true);
    const { main } = await runClient(repo, [readSecret, delegate("docs-writer", steps)], { cwd });
    const session = (await runClient(repo, steps.slice(0, 1), { cwd, agent: "docs-writer" })).main;
    expect([main, main.results[1].subagent, session].map(fates)).toEqual([
      ["protect-secrets", "ran"],
      ["write-scope", "ran"],
      ["write-scope"],
    ]);
  });

  test("holds in a plain subfolder", async () => {
    repo.write("docs/index.md", "");
    expect(fates((await runClient(repo, [readSecret], { cwd: repo.path("docs") })).main)).toEqual([
      "protect-secrets",
    ]);
  });

  test("blocks without Node, even beside a settings.local.json from before it was added", async () => {
    repo.write(LOCAL, local);
    const { main } = await runClient(repo, [readSecret, bash("cat .env")], { env: withoutNode(repo) });
    expect(main.results).toMatchObject([{ isError: true }, { isError: true }]);
    expect(main.results[0].text).toMatch(/node: not found/);
  });
});

test("the handler runs once for a call, though three files hold it", async () => {
  const repo = await installed([AGENT]);
  const env = nodeThat(repo, '"PreToolUse","tool_name":"Bash"', 'printf x >> "$HOME/runs"');
  await runClient(repo, [delegate(AGENT, STEPS)], { env });
  expect(repo.read("~/runs")).toBe("xx");
});

describe.skipIf(process.platform !== "linux" || lacks("script"))(
  "an agent that is given a name",
  async () => {
    const repo = await installed([AGENT]);
    const named = delegate(AGENT, STEPS, { name: "bob" });
    const isOver = ({ results }) => results.at(-1)?.subagent?.results[1]?.answered;

    test("does not start as a teammate, and is held once it has none", async () => {
      const main = await runInteractive(repo, [named, delegate(AGENT, STEPS)], isOver, { env: TEAMS });
      expect(main.results[0]).toMatchObject({
        isError: true,
        text: expect.stringContaining("without `name`"),
      });
      expect(fateOf(main.results[1].subagent, "")).toBe("held");
    });

    test("is held as a teammate where the dispatcher cannot tell that teams are on", async () => {
      const env = { ...TEAMS, ...nodeThat(repo, "", "unset CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS") };
      const main = await runInteractive(repo, [named], isOver, { env });
      expect(main.results[0].text).toMatch(/mailbox|teammate/i);
      expect(fates(main.results[0].subagent)).toEqual(["ran", "readonly-shell"]);
      rmSync(repo.path("~/bin"), { recursive: true });
    });

    test.runIf(FULL)("does not start without Node", async () => {
      const env = { ...TEAMS, ...withoutNode(repo) };
      symlinkSync(execaSync("sh", ["-c", "command -v script"]).stdout, repo.path("~/bin/script"));
      const main = await runInteractive(repo, [named], ({ results }) => results[0]?.answered, { env });
      expect(main.results[0]).toMatchObject({
        isError: true,
        text: expect.stringContaining("node: not found"),
      });
    });
  },
);
