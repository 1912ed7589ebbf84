import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import {
  AGENT,
  agent,
  agentText,
  faultsIn,
  findingsIn,
  makeRepo,
  SETTINGS,
  settings,
  withFiles,
} from "./tiny-repo.ts";

const BAD = agentText("model: gpt-4o");
const BASELINE = ".claude/check-baseline/findings.txt";
const filesOf = async (repo) => (await faultsIn(repo)).map(({ file }) => file);

test("50 hooks that share a few faults fit on a screen, and JSON has them all", async () => {
  const names = Array.from({ length: 50 }, (_, index) => `.claude/hooks/guard${index}.sh`);
  const script = (name) =>
    `#!/bin/bash\nc=$(jq -r .tool_input.command)\necho $CLAUDE_FILE_PATH >> /tmp/log\nif [[ $c == *${name}* ]]; then echo "Blocked: ${name}" >&2; exit 1; fi\n`;
  const hooks = names.map((name) => ({
    type: "command",
    command: `$CLAUDE_PROJECT_DIR/${name}`,
    timeout: 5000,
  }));
  const scripts = Object.fromEntries(names.map((name) => [name, script(name)]));
  const repo = makeRepo(
    withFiles(settings({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } }), scripts),
  );
  const { stdout } = await repo.cli(["check"]);
  expect(stdout.split("\n").length).toBeLessThanOrEqual(80);
  expect(stdout).toContain("guard-exit-one  (50 times)");
  const { findings } = await repo.json(["check"]);
  expect(findings.filter(({ rule }) => rule === "guard-exit-one")).toHaveLength(50);
  expect((await repo.cli(["check", "--all"])).stdout.match(/^\.claude/gm)).toHaveLength(findings.length);
});

test("advice is a line unless it is asked for", async () => {
  const repo = makeRepo(agent("", { name: "explore" }));
  expect((await repo.cli(["check"])).stdout).toMatch(/^1 piece of advice, on agent-name\. .*\nChecked/);
  expect((await repo.cli(["check", "--all"])).stdout).toContain("info  agent-name");
});

test.each([
  ["a/sql.md", "---\nlanguage: sql\n---\nRules", 0],
  ["references/sql.md", "Rules", 0],
  ["style.md", "Rules", 0],
  ["b.md", "You review code.", 1],
  ["a/b.md", "---\ndescription: Reviews.\ntools: Read\n---\nReview.", 1],
  ["team/b.md", "---\ndescription: Reviews.\n---\nReview.", 1],
])("beside an agent, %s has its due findings", async (name, text, count) => {
  const reader = agent("", { prompt: "Follow .claude/agents/style.md." });
  expect(await findingsIn(makeRepo(withFiles(reader, { [`.claude/agents/${name}`]: text })))).toHaveLength(
    count,
  );
});

describe("a baseline", () => {
  test("accepts what moved, and not what is new", async () => {
    const repo = makeRepo(agent("model: gpt-4o"));
    expect((await repo.cli(["check", "--update-baseline"])).exitCode).toBe(0);
    repo.write(AGENT, agentText("color: red\nmodel: gpt-4o").replaceAll("\n", "\r\n"));
    repo.write(BASELINE, `\uFEFF${repo.read(BASELINE).replaceAll("\n", "\r\n")}`);
    expect(await repo.json(["check", "--strict"])).toMatchObject({ findings: [], accepted: [{ line: 5 }] });
    repo.write(AGENT, agentText("model: o3"));
    expect(await filesOf(repo)).toEqual([AGENT]);
    repo.write(BASELINE, "nonsense");
    await expect(filesOf(repo)).rejects.toThrow("line 1 is malformed");
    repo.write(AGENT, agentText());
    await repo.cli(["check", "--update-baseline"]);
    expect(repo.exists(".claude/check-baseline")).toBe(false);
  });

  test("outlasts the reformatting of a one-line settings file", async () => {
    const data = {
      hooks: { PreToolUse: [{ matcher: "bash", hooks: [{ type: "command", command: "true" }] }] },
    };
    const repo = makeRepo(settings(JSON.stringify(data)));
    await repo.cli(["check", "--update-baseline"]);
    repo.write(SETTINGS, JSON.stringify(data, null, 2));
    expect(await repo.json(["check", "--strict"])).toMatchObject({ findings: [], accepted: [{ line: 5 }] });
    repo.write(SETTINGS, JSON.stringify(data, null, 2).replace("bash", "edit"));
    expect(await filesOf(repo)).toEqual([SETTINGS]);
  });

  test("merges when two branches change neighbouring lines", async () => {
    const bad = (name) => agentText("model: gpt-4o", { name });
    const repo = scratch({ [AGENT]: bad("a") });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: repo.project,
        stdio: "pipe",
      });
    async function accept(name) {
      repo.write(`.claude/agents/${name}.md`, bad(name));
      await repo.cli(["check", "--update-baseline"]);
      git("add", ".");
      git("commit", "-m", name);
    }
    await accept("a");
    git("branch", "other");
    await accept("b");
    git("checkout", "other");
    await accept("c");
    git("merge", "--no-edit", "-");
    expect(await repo.json(["check"])).toMatchObject({ findings: [], accepted: [{}, {}, {}] });
  });
});

describe("a monorepo", () => {
  const folders = [
    "apps/web",
    "node_modules/x",
    "out",
    "apps/tmp",
    ".claude/worktrees/w",
    "module",
    "fixtures/x",
  ];
  const files = {
    ...Object.fromEntries(folders.map((folder) => [`${folder}/${AGENT}`, BAD])),
    ".gitignore": "out/\n",
    "apps/.gitignore": "/tmp\n",
    "module/.git": "gitdir: elsewhere",
    ".claude/create-agent.check.json": '{"ignore": [{"rule": "*", "file": "fixtures"}]}',
  };

  test("has each of its own projects checked", async () => {
    expect(await filesOf(makeRepo({ files }))).toEqual([`apps/web/${AGENT}`]);
  });

  test("gets paths from its root, and SARIF with help and a version", async () => {
    const repo = makeRepo({ files });
    const report = async (format) =>
      (await repo.cli(["check", "--dir", "apps/web", "--format", format])).stdout;
    expect(await report("github")).toContain(`::error file=apps/web/${AGENT},`);
    const [{ tool, results }] = JSON.parse(await report("sarif")).runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(`apps/web/${AGENT}`);
    expect(tool.driver.version).toMatch(/^\d+\.\d+\.\d+/);
    expect(tool.driver.rules.find(({ id }) => id === "agent-bom").help.text).toContain(
      "`--fix` removes the mark",
    );
  });
});
