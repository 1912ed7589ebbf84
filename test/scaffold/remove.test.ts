import fc from "fast-check";
import { expect, test } from "vitest";
import { CATALOG } from "../../templates/agents/index.ts";
import { fuzz } from "../support/fuzz.ts";
import { inProcess } from "../support/plan.ts";
import { scratch } from "../support/scratch.ts";

const own = { matcher: "Bash", hooks: [{ type: "command", command: "echo 'ü'" }] };
const settingsData = fc.constantFrom(
  {},
  { model: "opus" },
  { hooks: {} },
  { hooks: { PreToolUse: [] }, env: { A: "1" } },
  { permissions: { allow: ["Bash(ls)"] }, hooks: { Stop: [own], PreToolUse: [own, own] } },
);
const settingsText = fc
  .tuple(settingsData, fc.constantFrom(0, 2, 4, "\t"), fc.constantFrom("", "\n"), fc.boolean(), fc.boolean())
  .map(
    ([data, indent, end, crlf, bom]) =>
      (bom ? "\uFEFF" : "") +
      (JSON.stringify(data, null, indent) + end).replaceAll("\n", crlf ? "\r\n" : "\n"),
  );
const startingFiles = fc.record(
  {
    ".claude/settings.json": fc.oneof(settingsText, fc.constantFrom("", "\n", "{\n}\n", '{ "hooks" : { } }')),
    ".claude/hooks/.gitattributes": fc.constantFrom("", "*.sh eol=lf", "*.sh eol=lf\r\n"),
    ".claude/agents/mine.md": fc.constant("---\nname: mine\ndescription: Mine.\n---\n"),
  },
  { requiredKeys: [] },
);
const independent = CATALOG.filter((name) => name !== "coordinator");

test("adding agents and removing them in any order restores every byte", async () => {
  const orders = fc
    .shuffledSubarray(independent, { minLength: 1, maxLength: 4 })
    .chain((names) => fc.tuple(fc.constant(names), fc.shuffledSubarray(names, { minLength: names.length })));
  await fc.assert(
    fc.asyncProperty(startingFiles, orders, async (files, [added, removed]) => {
      const repo = scratch(files, { git: false });
      const before = repo.snapshot();
      for (const name of added) await inProcess(repo).add(name);
      for (const name of removed) await inProcess(repo).remove(name);
      expect(repo.snapshot()).toEqual(before);
    }),
    fuzz(60, 8),
  );
});

test("a guard stays for the agent that still uses it, just as it was", async () => {
  const repo = scratch();
  await inProcess(repo).add("reviewer");
  const before = repo.snapshot();
  await inProcess(repo).add("test-writer");
  expect((await repo.cli(["remove", "test-writer"])).exitCode).toBe(0);
  expect(repo.snapshot()).toEqual(before);
});

test("the coordinator takes with it the agents that came only for its sake", async () => {
  const repo = scratch();
  const { add, remove } = inProcess(repo);
  await add("test-writer");
  const before = repo.snapshot();
  await add("coordinator");
  await expect(remove("refactorer")).rejects.toThrow("coordinator delegates to refactorer");
  await remove("coordinator");
  expect(repo.snapshot()).toEqual(before);
});

test.each([
  ["agents/code-reviewer.md", (text) => `${text}Mine.\n`],
  ["agents/code-reviewer.md", (text) => text.replace("timeout: 86400", "timeout: 30")],
  ["hooks/agents/code-reviewer/readonly-shell.json", () => "{,"],
  ["hooks/readonly-shell.cjs", (text) => `${text}// mine\n`],
  [
    "hooks/agents/code-reviewer/readonly-shell.json",
    (text) => text.replace('"allow": []', '"allow": ["just test"]'),
  ],
  ["hooks/agents/code-reviewer/readonly-shell.json", (text) => text.replace("{", '{ "$comment": "mine",')],
  ["hooks/readonly-shell.code-reviewer.test.yaml", (text) => `${text}  - { command: ls, expect: pass }\n`],
])("an edited %s goes only with --force", async (path, edit) => {
  const repo = scratch();
  await inProcess(repo).add("reviewer");
  repo.write(`.claude/${path}`, edit(repo.read(`.claude/${path}`)));
  const before = repo.snapshot();
  expect(await repo.cli(["remove", "reviewer"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(path),
  });
  expect(repo.snapshot()).toEqual(before);
  await repo.cli(["remove", "reviewer", "--force"]);
  expect(repo.snapshot()).toEqual({});
});

test("settings that the user added since stay", async () => {
  const repo = scratch();
  await inProcess(repo).add("reviewer");
  const settings = JSON.parse(repo.read(".claude/settings.json"));
  settings.hooks.PreToolUse[0].hooks.push(own.hooks[0]);
  repo.write(".claude/settings.json", JSON.stringify({ ...settings, model: "opus" }));
  await inProcess(repo).remove("reviewer");
  expect(JSON.parse(repo.read(".claude/settings.json"))).toEqual({
    hooks: { PreToolUse: [{ ...own, matcher: "Bash|Monitor|PowerShell|Agent" }] },
    model: "opus",
  });
});

test("what we did not add is not ours to remove", async () => {
  const repo = scratch({ ".claude/agents/mine.md": "---\nname: mine\ndescription: Mine.\n---\n" });
  await inProcess(repo).add("refuter");
  await expect(inProcess(repo).remove("mine")).rejects.toThrow('did not add "mine"');
  await expect(inProcess(repo).remove("refutr")).rejects.toThrow('Did you mean "refuter"?');
  await expect(inProcess(repo).remove("readonly-shell")).rejects.toThrow("part of refuter");
});

test("an alias or another case names an agent, and a coordinator points to its chain", async () => {
  const repo = scratch();
  await inProcess(repo).add("reviewer", "Explore");
  await repo.cli(["hook", "protect-secrets", "--agent", "reviewer"]);
  await repo.cli(["chain", "fix", "reviewer"]);
  await expect(inProcess(repo).remove("fix-coordinator")).rejects.toThrow("part of the chain fix");
  expect((await repo.cli(["remove", "protect-secrets", "--agent", "reviewer"])).exitCode).toBe(0);
  await inProcess(repo).remove("fix", "Reviewer", "explore");
  expect(repo.snapshot()).toEqual({});
});
