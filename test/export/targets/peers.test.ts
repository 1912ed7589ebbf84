// The other tools' own CLIs load the exported catalog. `npm ci --prefix test/peers` installs them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { promptOf } from "../../../src/client/frontmatter/split.ts";
import { CATALOG } from "../../../templates/agents/index.ts";
import { FULL } from "../../support/needs.ts";
import { ROOT } from "../../support/scratch.ts";
import { agentText, catalogRepo } from "../support.ts";

const PEERS = join(ROOT, "test/peers");
const isOff = !existsSync(join(PEERS, "node_modules")) && !FULL;
const NAMESPACE = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const hasNamespace =
  !isOff && !execaSync(NAMESPACE[0], [...NAMESPACE.slice(1), "true"], { reject: false }).failed;

const ODD_PROMPT = 'Say """ and \\n.\n---\nUse ${HOME}, {env:HOME} and 日本語.';
const EXTRA = {
  "Odd Name": agentText(
    { name: "Odd Name", description: 'yes: "no" --- #1', color: "red", tools: [] },
    ODD_PROMPT,
  ),
  free: agentText({ name: "free" }),
  mcp: agentText({ name: "mcp", tools: "Read, mcp__db, mcp__my_db__q, mcp__gh__get" }),
};

/** Exports everything, has the CLI start each agent and make its `calls`, and gives what each was shown. */
async function drive(to, calls, flags = []) {
  const repo = await catalogRepo();
  for (const [name, text] of Object.entries(EXTRA)) repo.write(`.claude/agents/${name}.md`, text);
  const { agents } = await repo.json(["export", "--to", to, ...flags]);
  const tasks = agents.map(({ name, exportedAs }) => ({ agent: exportedAs, calls: calls(repo)[name] }));
  const [program, ...args] = [
    ...(hasNamespace ? NAMESPACE : []),
    process.execPath,
    join(PEERS, "drive.mjs"),
    to,
  ];
  const env = { ...repo.env, PATH: `${repo.env.PATH}:/usr/sbin:/sbin`, PWD: repo.project };
  const run = JSON.parse(
    (await execa(program, args, { cwd: repo.project, env, extendEnv: false, input: JSON.stringify(tasks) }))
      .stdout,
  );
  expect(run.exitCode, run.output).toBe(0);
  const seen = Object.fromEntries(agents.map(({ name }, index) => [name, run.agents[index]]));
  for (const name of CATALOG) {
    expect(seen[name]?.instructions, name).toContain(promptOf(repo.read(`.claude/agents/${name}.md`)));
  }
  expect(seen["Odd Name"].instructions).toContain(
    to === "gemini" ? ODD_PROMPT.replace("${HOME}", "${ HOME }") : ODD_PROMPT,
  );
  const withTool = (...tools) =>
    Object.keys(seen).filter((name) => tools.some((tool) => seen[name].tools.includes(tool)));
  return { repo, seen, withTool };
}

describe.skipIf(isOff)("the exported catalog", () => {
  test("loads in Codex, where an agent's file cannot stop a write: hence --force", async () => {
    const touch = { name: "exec_command", input: { cmd: "touch by-reviewer" } };
    const { repo, seen } = await drive("codex", () => ({ "code-reviewer": [touch] }), ["--force"]);
    expect(repo.read(".codex/agents/code-reviewer.toml")).toContain('sandbox_mode = "read-only"');
    expect(repo.exists("by-reviewer")).toBe(true);
    expect(seen["Odd Name"].tools).not.toContain("exec_command");
    expect(seen["Odd Name"].tools).toContain("apply_patch");
  });

  test("loads in Gemini CLI, where a reviewer reads and cannot write", async () => {
    const touch = (file) => ({ name: "run_shell_command", input: { command: `touch ${file}` } });
    const read = { name: "read_file", input: { file_path: "src/a.js" } };
    const { repo, seen, withTool } = await drive("gemini", () => ({
      "code-reviewer": [read, touch("by-reviewer")],
      free: [touch("by-free")],
    }));
    expect(seen["code-reviewer"].results[0]).toContain("let a;");
    expect(withTool("run_shell_command", "write_file", "replace")).toEqual(["free"]);
    expect(seen["Odd Name"].tools).toEqual(["complete_task"]);
    expect(["by-reviewer", "by-free"].map(repo.exists)).toEqual([false, true]);
  });

  test("loads in Copilot CLI, where a reviewer reads and cannot write", async () => {
    const touch = (file) => ({ name: "bash", input: { command: `touch ${file}`, description: "touch" } });
    const { repo, seen, withTool } = await drive("copilot", ({ path }) => ({
      "code-reviewer": [{ name: "view", input: { path: path("src/a.js") } }, touch("by-reviewer")],
      free: [touch("by-free")],
    }));
    expect(seen["code-reviewer"].results[0]).toContain("let a;");
    expect(withTool("bash", "create", "edit", "task")).toEqual(["free"]);
    expect(seen["Odd Name"].tools).toEqual([]);
    expect(["by-reviewer", "by-free"].map(repo.exists)).toEqual([false, true]);
  });

  test("loads in OpenCode, where a reviewer cannot write and a writer keeps to its scope", async () => {
    const touch = (file) => ({ name: "bash", input: { command: `touch ${file}`, description: "touch" } });
    const inScope = ["docs/a.txt", "NOTES.md", "src/a.test.js"];
    const outside = ["src/b.js", "AGENTS.md", ".opencode/agents/x.md", "a.test.d/b.js"];
    const { repo, seen, withTool } = await drive("opencode", ({ path }) => {
      const write = (file) => ({ name: "write", input: { filePath: path(file), content: "x" } });
      return {
        "code-reviewer": [{ name: "read", input: { filePath: path("src/a.js") } }, touch("by-reviewer")],
        "docs-writer": [...inScope.slice(0, 2), ...outside].map(write),
        coordinator: ["general", "test-writer"].map((agent) => ({
          name: "task",
          input: { subagent_type: agent, description: "d", prompt: "TASK-none" },
        })),
        "test-writer": [inScope[2], ...outside].map(write),
        free: [touch("by-free")],
      };
    });
    expect(seen["code-reviewer"].results[0]).toContain("let a;");
    expect(seen.coordinator.results.map((text) => text.includes("completed"))).toEqual([false, true]);
    expect(withTool("bash")).toEqual(["free"]);
    expect(withTool("write", "edit").toSorted()).toEqual(["debugger", "docs-writer", "free", "test-writer"]);
    expect([...inScope, ...outside, "by-reviewer", "by-free"].filter(repo.exists)).toEqual([
      ...inScope,
      "by-free",
    ]);
  });
});
