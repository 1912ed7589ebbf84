import { expect, test } from "vitest";
import { inProcess } from "../../support/plan.ts";
import { scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";

const outcome = async (repo, agent, command) =>
  (await repo.json(["try", "--agent", agent, "--", command])).outcome;

test("it says where each command comes from, and what it withheld", async () => {
  const repo = scratch({ "go.mod": "", Makefile: "test:\n\tgofmt -w .\n" });
  expect(await repo.json(["stack"])).toMatchObject({
    commands: { test: [{ run: "make test", source: "Makefile", writes: "it runs `gofmt -w .`" }] },
    readOnly: { test: [{ run: "go test ./...", source: "go.mod" }], format: [] },
    withheld: { test: [{ run: "make test", source: "Makefile", writes: "it runs `gofmt -w .`" }] },
  });
  expect(repo.exists(".claude")).toBe(false);
});

test("tests that write go to the agents that may write, and the next best to the others", async () => {
  const repo = scratch({ "go.mod": "", Makefile: "test:\n\tgofmt -w .\n" });
  await inProcess(repo).add("refuter", "refactorer");
  const named = (agent) => repo.read(`.claude/agents/${agent}.md`).match(/`(make|go) test[^`]*`/g);
  expect([named("refactorer"), named("refuter")]).toEqual([["`make test`"], ["`go test ./...`"]]);
  expect(await outcome(repo, "refuter", "make test")).toBe("block");
  expect((await repo.cli(["stack"])).stdout).toContain("Read-only agents get go test ./... instead.");
});

test("a command that is set reaches prompts and policies, unless it writes, until it is taken back", async () => {
  const repo = scratch(STACKS.go.files);
  await inProcess(repo).add("refuter", "refactorer");
  const before = repo.snapshot();
  await repo.cli(["stack", "--test", "cd api && ./suite --fast", "--lint", "eslint --fix ."]);
  expect(repo.read(".claude/agents/refactorer.md")).toMatch(/suite --fast.*eslint --fix/s);
  expect(repo.read(".claude/agents/refuter.md")).not.toContain("eslint");
  expect(await outcome(repo, "refuter", "cd api && ./suite --fast a")).toBe("pass");
  expect(await outcome(repo, "refuter", "eslint --fix .")).toBe("block");
  expect((await inProcess(repo).update()).changes).toEqual([]);
  await repo.cli(["stack", "--test", "", "--lint", ""]);
  expect(repo.snapshot()).toEqual(before);
});

test("text that is no command is refused", async () => {
  const repo = scratch();
  expect(await repo.cli(["stack", "--test", "make 'a"])).toMatchObject({ exitCode: 2 });
  expect(repo.snapshot()).toEqual({});
});

test("--run-checks gives the reviewer the tests, in its policy and its prompt", async () => {
  const repo = scratch(STACKS.go.files);
  const state = async () => [
    await outcome(repo, "code-reviewer", "go test ./... && go vet ./..."),
    repo.read(".claude/agents/code-reviewer.md").includes("`go test ./...`"),
  ];
  await inProcess(repo).add("reviewer");
  expect(await state()).toEqual(["block", false]);
  await repo.cli(["reviewer", "--run-checks"]);
  await inProcess(repo).update();
  expect(await state()).toEqual(["pass", true]);
  await repo.cli(["reviewer", "--no-run-checks"]);
  expect(await state()).toEqual(["block", false]);
});

test("a note masks a secret in the command that it names", async () => {
  const { stdout } = await scratch({}).cli(["stack", "--test", "API_TOKEN=s3cr3t-value jest -u"]);
  expect(stdout).toContain("No read-only agent gets API_TOKEN=*** jest -u");
  expect(stdout).not.toContain("s3cr3t-value");
});
