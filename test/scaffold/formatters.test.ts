import { join } from "node:path";
import js from "@eslint/js";
import { Linter } from "eslint";
import { execa } from "execa";
import { format, getFileInfo, resolveConfig } from "prettier";
import { describe, expect, test } from "vitest";
import { CATALOG } from "../../templates/agents/index.ts";
import { cells, FULL, lacks } from "../support/needs.ts";
import { inProcess } from "../support/plan.ts";
import { copiesOf, ROOT, scratch } from "../support/scratch.ts";
import { STACKS } from "../support/stacks.ts";

const DOCK = `version: 1
agents:
  planner:
    commands:
      plan-it: 'Plan "{input}" for under $5.'
`;
const AGENTS = cells(CATALOG, (name) => ["code-reviewer", "test-writer", "planner"].includes(name));
const HOOKS = ["protect-secrets", "format-on-edit", "verify-before-stop"];
const LANGUAGES = ["node", "zx", "bash", "python"];
const EXPORTS = ["plugin", "gemini", "opencode", "copilot", "cursor"].map(
  (target) => `export --to ${target} --force`,
);
const OTHER_STYLE = {
  useTabs: true,
  tabWidth: 4,
  singleQuote: true,
  semi: false,
  proseWrap: "always",
  printWidth: 60,
  endOfLine: "crlf",
};

async function succeed(repo, ...commands) {
  const result = await repo.shell(commands.map((command) => `create-agent ${command}`).join(" && "));
  expect(result, result.stdout + result.stderr).toMatchObject({ exitCode: 0, stderr: "" });
  return result.stdout;
}

/** One of everything that we can write. */
async function furnished() {
  const repo = scratch({ "requirements.txt": "pytest\nblack\n", ".claude/agents/dock.yaml": DOCK });
  await inProcess(repo).add(...AGENTS);
  await succeed(
    repo,
    ...HOOKS.map((hook) => `hook ${hook}`),
    ...LANGUAGES.map((language) => `hook my-${language} --new --lang ${language}`),
    `new mine --description 'Says "hello". Use when asked.'`,
    `chain ship planner reviewer --when 'it says "go"'`,
    "skill",
    "update",
    "export --to codex --force",
    ...EXPORTS,
  );
  return repo;
}

const texts = (repo) => Object.entries(repo.snapshot()).filter(([, text]) => text !== null);

/** What Prettier would change, as [path, new text]. */
async function reformatted(repo, options = {}, isWanted = (_path) => true) {
  const changed = [];
  for (const [path, text] of texts(repo).filter(([path]) => isWanted(path))) {
    if (!(await getFileInfo(path, { resolveConfig: false })).inferredParser) continue;
    const after = await format(text, {
      ...options,
      ...(await resolveConfig(repo.path(path))),
      filepath: path,
    });
    if (after !== text) changed.push([path, after]);
  }
  return changed;
}

/** The shared modules take most of the time, and have tests of their own. */
const isNoModule = (path) => !path.includes("/kit/");

async function restyle(repo) {
  for (const [path, text] of await reformatted(repo, OTHER_STYLE, isNoModule)) repo.write(path, text);
}

const biome = (repo, ...args) =>
  execa(join(ROOT, "test/node_modules/.bin/biome"), ["check", "--reporter=github", ...args], {
    cwd: repo.project,
    reject: false,
  });
const pathsIn = ({ stdout }) =>
  [...new Set(stdout.match(/(?<=file=)[^,]+/g))].map((path) => path.split("/").at(-1)).sort();

test("the tools' defaults accept all that we write, and other options make no edit of it", async () => {
  const repo = await furnished();
  expect(repo.exists(".claude/commands/plan-it.md")).toBe(true);
  const isChecked = (module) => module.startsWith(FULL ? ".claude" : ".claude/hooks/kit/routing");
  const changed = await reformatted(repo, {}, (path) => isNoModule(path) || isChecked(path));
  expect(changed.map(([path]) => path)).toEqual([]);
  expect(await biome(repo, "--error-on-warnings")).toMatchObject({ exitCode: 0, stdout: "" });
  const scripts = texts(repo).filter(([path]) => /^\.claude.*\.[cm]js$/.test(path));
  const lint = ([path, text]) => new Linter().verify(text, js.configs.recommended, path);
  expect(scripts.flatMap(lint).filter(({ severity }) => severity === 2)).toEqual([]);
  if (!lacks("typos")) {
    const typos = (...args) => execa("typos", args, { cwd: repo.project, reject: false });
    const results = [
      await typos("--hidden", "--exclude", ".git"),
      await typos(...texts(repo).map(([path]) => path)),
    ];
    expect(results).toMatchObject(Array(2).fill({ stdout: "", exitCode: 0 }));
  }

  await restyle(repo);
  const before = repo.snapshot();
  await succeed(
    repo,
    "update --check",
    AGENTS.join(" "),
    "skill",
    "chain ship",
    ...EXPORTS.map((command) => command.replace(/plugin --force/, "plugin")),
    "check",
  );
  expect(texts(repo).flatMap(([path, text]) => (text === before[path] ? [] : path))).toEqual([]);
  const added = [
    ...AGENTS,
    ...HOOKS,
    ...LANGUAGES.map((language) => `my-${language}`),
    "mine",
    "ship",
    "skill",
  ];
  await succeed(repo, `remove ${added.join(" ")}`);
  expect(texts(repo).flatMap(([path]) => (path.startsWith(".claude") ? path : []))).toEqual([
    ".claude/agents/dock.yaml",
  ]);
}, 300_000);

test.each(cells(["npm", "go", "gradle", "monorepo"], (stack) => stack === "monorepo"))(
  "Prettier changes nothing of the catalog on %s",
  async (stack) => {
    const repo = scratch(STACKS[stack].files);
    await inProcess(repo).add(...CATALOG);
    expect(await reformatted(repo, {}, (path) => /^\.claude.*(?<!\.cjs)$/.test(path))).toEqual([]);
  },
);

describe("in a formatted repo", () => {
  const [AGENT, CASES] = [".claude/agents/refuter.md", ".claude/hooks/readonly-shell.refuter.test.yaml"];
  const formatted = copiesOf(async () => {
    const repo = scratch(STACKS.npm.files);
    await inProcess(repo).add("refuter");
    await restyle(repo);
    return repo;
  });

  test.each([
    ["a word", AGENT, /Report/, "Verdict"],
    ["a comment in the prompt", AGENT, /$/, "\r\n<!-- ours -->\r\n"],
    ["a link as a comment", AGENT, /$/, "\r\n[//]: # (ours)\r\n"],
    ["a comment in the frontmatter", AGENT, /^tools/m, "# ours\r\ntools"],
    ["a comment in the wiring", AGENT, /timeout: 86400/, "timeout: 86400 # ours"],
    ["a timeout", AGENT, /timeout: 86400/, "timeout: 11"],
    ["a space in a command", AGENT, /`npm test`/, "`npm  test`"],
    ["a comment on a case", CASES, /expect: pass/, "expect: pass # ours"],
    ["a case's verdict", CASES, /expect: pass/, "expect: block"],
  ])("%s is an edit", async (_, path, from, to) => {
    const repo = await formatted();
    repo.write(path, repo.read(path).replace(from, to));
    const removal = inProcess(repo).remove("refuter");
    await expect(removal).rejects.toThrow(`${path} was edited`);
  });

  test.each([[""], ["\r\nAnswer in French.\r\n"]])("update merges a new stack with %j", async (edit) => {
    const repo = await formatted();
    repo.write(AGENT, repo.read(AGENT) + edit);
    if (edit) repo.write(CASES, repo.read(CASES).replace("version: 1", "version: 1 # ours"));
    repo.write("pnpm-lock.yaml", "");
    expect((await inProcess(repo).update()).conflicts).toEqual([]);
    expect(repo.read(AGENT)).toContain("`pnpm test`");
    expect(repo.read(AGENT)).toContain(edit);
    expect(repo.read(CASES)).toContain("pnpm test");
    expect(repo.read(CASES).includes("# ours")).toBe(edit !== "");
    expect(await repo.json(["test"])).toMatchObject({ ok: true });
  });
});

describe("our config for Biome", () => {
  const CONFIG = ".claude/.biome.json";

  test("leaves the user's own files to their root config", async () => {
    const repo = scratch({
      "biome.json": '{ "javascript": { "formatter": { "quoteStyle": "single" } } }\n',
      ".claude/settings.json": '{\n  "model": "opus"\n}\n',
      ".claude/hooks/single.js": "console.log('a');\n",
      ".claude/hooks/double.js": 'console.log("a");\n',
    });
    await inProcess(repo).add("reviewer");
    expect(pathsIn(await biome(repo))).toEqual(["double.js", "settings.json"]);
  });

  test.each([
    [CONFIG, '{ "root": false }'],
    [".claude/biome.jsonc", '{ "root": false }'],
    ["biome.json", '{ "files": { "includes": ["**", "!.claude/hooks"] } }'],
  ])("gives way to %s", async (path, text) => {
    const repo = scratch({ [path]: text });
    const before = repo.snapshot();
    await inProcess(repo).add("reviewer");
    expect(repo.snapshot()[CONFIG]).toBe(before[CONFIG]);
    await succeed(repo, "remove reviewer");
    expect(repo.snapshot()).toEqual(before);
  });

  test("is the same on branches that add different agents, and stays once edited", async () => {
    const [one, other] = [scratch(), scratch()];
    await inProcess(one).add("reviewer");
    await inProcess(other).add("db-reader", "test-writer");
    expect(one.read(CONFIG)).toBe(other.read(CONFIG));
    one.write(CONFIG, one.read(CONFIG).replace('"settings.json"', '"settings.json", "mine.js"'));
    await succeed(one, "planner", "remove reviewer planner");
    expect(one.read(CONFIG)).toContain("mine.js");
  });
});
