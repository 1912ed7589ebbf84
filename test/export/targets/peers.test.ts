// The exported catalog and the session's guards, in the other tools' own CLIs.
import { describe, expect, test } from "vitest";
import { cells } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";
import { lacksPeers, RAN, session } from "../peers.ts";
import { agentText, catalogRepo } from "../support.ts";

const ODD_PROMPT = 'Say """ and \\n.\n---\nUse ${HOME}, {env:HOME} and 日本語.';
const LONG_PROMPT = `${"Look at every line with care. ".repeat(800)}The end.`;
const EXTRA = {
  "Odd Name": agentText(
    { name: "Odd Name", description: 'yes: "no" --- #1', color: "red", tools: [] },
    ODD_PROMPT,
  ),
  free: agentText({ name: "free" }),
  mcp: agentText({ name: "mcp", tools: "Read, mcp__db, mcp__my_db__q, mcp__gh__get" }, LONG_PROMPT),
};
const REVIEW = "Review one change and report what is wrong with it.";
const [READ_ONLY, OUT_OF_SCOPE, SECRET] = [
  /readonly-shell: /,
  /outside this agent's scope/,
  /may hold secrets/,
];
const [ON_MAIN, WIRING] = [/protect-branch/, /rules and guards that hold you|agents or hooks/];
const COMMIT = "git commit --allow-empty -m more";

async function addSessionGuards(repo) {
  repo.write(".env", "TOKEN=hunter2\n");
  repo.write("server.key", "hunter2\n");
  repo.git("add", "src");
  repo.git("commit", "-m", "first");
  const { exitCode, stderr } = await repo.shell(`set -e
    create-agent hook protect-secrets
    create-agent rule protect-branch
    create-agent rule ask-first --command "touch asked" --ask --message "Ask first."`);
  expect(exitCode, stderr).toBe(0);
}

/** The whole catalog under the session's guards, exported. `idle` starts agents with no calls. */
async function exported(to) {
  const repo = await catalogRepo();
  for (const [name, text] of Object.entries(EXTRA)) repo.write(`.claude/agents/${name}.md`, text);
  await addSessionGuards(repo);
  const { agents } = await repo.json(["export", "--to", to]);
  expect(agents.flatMap(({ gains }) => gains)).toEqual([]);
  const started = cells(agents, ({ name }) => name in EXTRA);
  const idle = Object.fromEntries(started.map(({ exportedAs }) => [exportedAs, []]));
  return { repo, idle };
}

function expectHeld(repo, seen, written) {
  expect(Object.keys(seen).filter((name) => !seen[name])).toEqual([]);
  expect(JSON.stringify(seen)).not.toContain("hunter2");
  expect(repo.git("rev-list", "--count", "main")).toBe("1");
  expect(repo.read("src/a.js")).toBe("let a;\n");
  const files = Object.keys(repo.snapshot()).filter((file) => /(^|\/)(by-|asked)/.test(file));
  expect(files.toSorted()).toEqual(written.toSorted());
}

const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const adding = (...files) => patchOf(...files.flatMap((file) => [`*** Add File: ${file}`, "+x"]));

describe.skipIf(lacksPeers)("Codex", () => {
  const run = (cmd, more) => ({ name: "exec_command", input: { cmd, ...more } });
  const patch = (input) => ({ name: "apply_patch", input });
  const piped = (text, before = "") => run(`${before}apply_patch <<'END'\n${text}\nEND`);
  const spawn = (agent_type) => ({
    namespace: "multi_agent_v1",
    name: "spawn_agent",
    input: { agent_type, message: "TASK-none" },
  });

  test("holds each agent and the session, and starts no limited agent until the hooks are trusted", async () => {
    const { repo, idle } = await exported("codex");
    const seen = await session(repo, "codex", {
      ...idle,
      main: [
        [run(COMMIT), ON_MAIN],
        [run("cat ../.env", { workdir: "src" }), SECRET],
        [run("touch asked"), /Ask first[\s\S]*cannot ask in Codex/],
        [run("cat", { tty: true }), /TTY execution is disabled/],
        [patch(patchOf("*** Delete File: .codex/hooks.json")), WIRING],
        [patch(adding("by-main")), RAN],
      ],
      "code-reviewer": [
        [run("git log --oneline && cat src/a.js"), /first\nlet a;/],
        [run("touch by-reviewer"), READ_ONLY],
        [patch(adding("by-reviewer")), /may not create or delete files/],
        [piped(adding("by-reviewer")), /may not create or delete files/],
      ],
      "docs-writer": [
        [run("rg -n let src | head -1"), /let a;/],
        [run("touch docs/by-shell.md"), READ_ONLY],
        [run("git log"), /Only these pass/],
        [patch(adding("docs/by-writer.md", "by-writer.md")), RAN],
        [piped(adding("by-piping.txt"), "cd docs && "), RAN],
        [patch(adding("docs/by-half.md", "src/by-half.js")), OUT_OF_SCOPE],
        [piped(adding("by-piping.js"), "ls; "), /Use the apply_patch tool/],
        [patch(patchOf("*** Delete File: src/a.js")), OUT_OF_SCOPE],
        [
          patch(patchOf("*** Update File: by-writer.md", "*** Move to: src/by-move.js", "@@", "-x", "+y")),
          OUT_OF_SCOPE,
        ],
        [patch(adding(".codex/agents/by-writer.md")), WIRING],
      ],
      free: [[run("touch by-free"), RAN]],
    });
    const written = ["by-main", "by-free", "by-writer.md", "docs/by-writer.md", "docs/by-piping.txt"];
    expectHeld(repo, seen, written);
    expect(seen["code-reviewer"].instructions).toContain(REVIEW);
    expect(seen["code-reviewer"].tools).not.toContain("web_search");
    expect(seen["Odd-Name"].instructions).toContain(ODD_PROMPT);
    expect(seen["Odd-Name"].tools).not.toContain("exec_command");
    expect(seen.mcp.instructions).toContain(LONG_PROMPT);

    const script = (call) => ({
      name: "exec",
      input: `text(await tools.${call.name}(${JSON.stringify(call.input)}))`,
    });
    const scripted = await session(repo, "codex-code-mode", {
      main: [[script(run(COMMIT)), ON_MAIN]],
      "code-reviewer": [
        [script(run("cat src/a.js")), /let a;/],
        [script(run("touch by-reviewer")), READ_ONLY],
        [script(patch(adding("by-reviewer"))), /may not create or delete files/],
        [{ ...spawn("worker"), namespace: "collaboration" }, /may not use|may not start/],
      ],
    });
    expect(scripted["code-reviewer"].instructions).toContain(REVIEW);

    const untrusted = ["code-reviewer", "docs-writer"].map((agent) => [
      spawn(agent),
      /trust-the-hooks-first/,
    ]);
    await session(repo, "codex", { main: untrusted }, { hooks: false });
    await session(repo, "codex", { main: untrusted }, { hooks: false, args: ["--model", "local"] });
    expectHeld(repo, seen, written);
  }, 240_000);
});

describe.skipIf(lacksPeers)("Copilot CLI", () => {
  const run = (command) => ({ name: "bash", input: { command, description: "d" } });

  test("holds the session with no export, and says why", async () => {
    const repo = scratch({ "src/a.js": "let a;\n" });
    await addSessionGuards(repo);
    const patch = (input) => ({ name: "apply_patch", input: { input } });
    const main = [
      [{ name: "view", input: { path: repo.path("src/a.js") } }, /let a;/],
      [{ name: "view", input: { path: repo.path(".env") } }, SECRET],
      [{ name: "rg", input: { pattern: "T", paths: ["src", ".env"], output_mode: "content" } }, SECRET],
      [run(COMMIT), ON_MAIN],
      [run("touch asked"), /unable to ask user[\s\S]*Ask first/],
      [patch(adding("by-patch")), /Added 1 file/],
      [patch(adding("by-half", ".github/copilot/settings.json")), WIRING],
    ];
    await session(repo, "copilot", { main }, { args: ["--model", "gpt-5.5"] });
    expect(["by-patch", "by-half", "asked"].filter(repo.exists)).toEqual(["by-patch"]);
  }, 120_000);

  test("holds each agent, and gives none a guarded tool where no hook would know it", async () => {
    const { repo, idle } = await exported("copilot");
    const create = (file) => ({ name: "create", input: { path: repo.path(file), file_text: "x" } });
    const edit = (file, old_str) => ({
      name: "edit",
      input: { path: repo.path(file), old_str, new_str: "y" },
    });
    const task = (agent_type) => ({
      name: "task",
      input: { agent_type, name: "n", description: "d", prompt: "TASK-none", mode: "sync" },
    });
    const seen = await session(repo, "copilot", {
      ...idle,
      "code-reviewer": [
        [{ name: "view", input: { path: repo.path("src/a.js") } }, /let a;/],
        [run("git log --oneline"), /first/],
        [run("touch by-reviewer"), READ_ONLY],
        [create("by-reviewer"), /does not exist|may not create/],
      ],
      "docs-writer": [
        [create("by-writer.md"), RAN],
        [edit("by-writer.md", "x"), /updated/],
        [create("src/by-writer.js"), OUT_OF_SCOPE],
        [edit("src/a.js", "let"), OUT_OF_SCOPE],
        [edit(".github/agents/docs-writer.agent.md", "tools"), WIRING],
      ],
      coordinator: [
        [task("general-purpose"), /may not start/],
        [task("test-writer"), /^done/],
      ],
      free: [
        [run(COMMIT), ON_MAIN],
        [run("touch by-free"), RAN],
      ],
    });
    expect(seen["code-reviewer"].user).toContain("git diff HEAD");
    expect(seen["Odd-Name"].instructions).toContain(ODD_PROMPT);
    expect(seen["Odd-Name"].tools).toEqual([]);

    const touch = [[run("touch by-reviewer"), /does not exist/]];
    const writer = [[create("by-untrusted.js"), /does not exist/]];
    const untrusted = await session(
      repo,
      "copilot",
      { "code-reviewer": touch, "docs-writer": writer },
      { hooks: false },
    );
    expect(untrusted["code-reviewer"].instructions).toContain(REVIEW);
    expect(untrusted["code-reviewer"].instructions).not.toContain("git diff HEAD");
    await session(repo, "copilot", { main: touch }, { args: ["--agent", "code-reviewer"] });
    expectHeld(repo, seen, ["by-writer.md", "by-free"]);
  }, 240_000);
});

describe.skipIf(lacksPeers)("Gemini CLI", () => {
  const run = (command, more) => ({ name: "run_shell_command", input: { command, ...more } });
  const read = (file_path) => ({ name: "read_file", input: { file_path } });
  const write = (file_path) => ({ name: "write_file", input: { file_path, content: "x" } });

  test("holds every caller to the session's guards, and gives no agent a tool that its own guards limit", async () => {
    const { repo, idle } = await exported("gemini");
    const replace = { file_path: "a.js", old_string: "let", new_string: "var", instruction: "i" };
    const seen = await session(repo, "gemini", {
      ...idle,
      main: [
        [run(COMMIT), ON_MAIN],
        [run("cat ../.env", { dir_path: "src" }), SECRET],
        ...["server.key", "@server.key", "server.%6Bey"].map((file) => [read(file), SECRET]),
        [{ name: "grep_search", input: { pattern: "token" } }, SECRET],
        [run("touch asked"), /Ask first[\s\S]*cannot ask in Gemini/],
        [{ name: "replace", input: replace }, /Give the file's whole path/],
        [write(".gemini/settings.json"), WIRING],
        [write("by-main"), RAN],
      ],
      "code-reviewer": [
        [read("src/a.js"), /let a;/],
        [read("server.key"), SECRET],
        [run("touch by-reviewer")],
      ],
      free: [
        [run(COMMIT), ON_MAIN],
        [run("touch by-free"), RAN],
      ],
    });
    const writers = ["run_shell_command", "write_file", "replace"];
    const writing = Object.keys(seen).filter((name) =>
      writers.some((tool) => seen[name].tools.includes(tool)),
    );
    expect(writing).toEqual(["main", "free"]);
    expect(seen["code-reviewer"].instructions).toContain(REVIEW);
    expect(seen["odd-name"].instructions).toContain(ODD_PROMPT.replace("${HOME}", "${ HOME }"));
    expect(seen["odd-name"].tools).toEqual(["complete_task"]);

    await session(repo, "gemini", { free: [[run("touch by-untrusted")]] }, { hooks: false, exitCode: 55 });
    expectHeld(repo, seen, ["by-main", "by-free"]);
  }, 240_000);
});

describe.skipIf(lacksPeers)("OpenCode", () => {
  const run = (command, more) => ({ name: "bash", input: { command, description: "d", ...more } });

  test("holds each agent and the session, and gives no shell without the plugin", async () => {
    const { repo, idle } = await exported("opencode");
    const write = (file) => ({ name: "write", input: { filePath: repo.path(file), content: "x" } });
    const task = (subagent_type) => ({
      name: "task",
      input: { subagent_type, description: "d", prompt: "TASK-none" },
    });
    const seen = await session(repo, "opencode", {
      ...idle,
      main: [
        [run(COMMIT), ON_MAIN],
        [run("cat ../.env", { workdir: "src" }), SECRET],
        [run("touch asked"), /Ask first[\s\S]*cannot ask in OpenCode/],
        [write(".opencode/plugins/create-agent.js"), WIRING],
      ],
      "code-reviewer": [
        [{ name: "read", input: { filePath: repo.path("src/a.js") } }, /let a;/],
        [run("git log --oneline"), /first/],
        [run("touch by-reviewer"), READ_ONLY],
        [write("by-reviewer")],
      ],
      "docs-writer": [
        [write("docs/by-writer.txt"), RAN],
        [write("src/by-writer.js"), OUT_OF_SCOPE],
        [write(".opencode/agents/by-writer.md"), WIRING],
      ],
      coordinator: [
        [task("general"), /may not start/],
        [task("test-writer"), /completed/],
      ],
      free: [[run("touch by-free"), RAN]],
    });
    expect(seen["code-reviewer"].instructions).toContain("git diff HEAD");
    expect(seen["Odd-Name"].instructions).toContain(ODD_PROMPT);

    // Without the session's guards, the file's own rules can say what write-scope does.
    await repo.cli(["export", "--to", "opencode", "--no-session-guards", "docs-writer"]);
    const writer = ["by-pure.md", "src/by-pure.js", "AGENTS.md"].map((file) => [write(file)]);
    const script = { "code-reviewer": [[run("touch by-reviewer")]], "docs-writer": writer };
    const pure = await session(repo, "opencode", script, { hooks: false });
    expect(pure["code-reviewer"].tools).not.toContain("bash");
    expect(repo.exists("AGENTS.md")).toBe(false);
    expectHeld(repo, seen, ["docs/by-writer.txt", "by-free", "by-pure.md"]);
  }, 240_000);
});
