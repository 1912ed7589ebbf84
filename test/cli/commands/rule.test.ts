import { expect, test } from "vitest";
import { READY_MADE } from "../../../src/scaffold/house-rules/ready-made/index.ts";
import { project, withRules, writeRule } from "../../hooks/house-rules/support.ts";
import { bash, delegate, runClient, write } from "../../support/client.ts";
import { scratch } from "../../support/scratch.ts";

const ruleIn = (repo, name) => JSON.parse(repo.read(`.claude/hooks/house-rules/${name}.json`));
const tried = async (repo, ...args) => (await repo.json(["try", ...args])).outcome;

test("every ready-made rule is added by init, passes check and test, settles, and comes off again", async () => {
  const repo = project({
    "package.json": '{"scripts":{"test":"true"}}',
    "yarn.lock": "",
    "db/migrate/1_a.rb": "",
  });
  const [before, names] = [repo.snapshot(), [...READY_MADE.keys()]];
  const { proposal } = await repo.json(["init", "--dry-run"]);
  expect(proposal.rules.map(({ name }) => name)).toEqual(
    names.filter((name) => name !== "ask-before-deploy"),
  );
  const init = await repo.cli(["init", "--yes", "--rules", names.join()]);
  expect(init.exitCode, init.stdout + init.stderr).toBe(0);
  const { rules } = await repo.json(["list"]);
  expect(rules.map(({ name, wired }) => wired && name)).toEqual(names.toSorted());
  expect((await repo.json(["update"])).files).toEqual([]);
  await repo.cli(["remove", ...names, ...proposal.agents.map(({ name }) => name)]);
  expect(repo.snapshot()).toEqual(before);
});

test("update fits a rule to the repo again, and keeps an edit", async () => {
  const repo = await withRules(project({ "db/migrate/1_a.rb": "" }), ["rule", "freeze-migrations"]);
  const file = ".claude/hooks/house-rules/freeze-migrations.json";
  repo.write(file, repo.read(file).replace('"block"', '"ask"'));
  repo.write("shop/migrations/0001_a.py", "");
  await withRules(repo, ["update"]);
  expect(ruleIn(repo, "freeze-migrations")).toMatchObject({
    action: "ask",
    match: [{ path: ["db/migrate/**", "shop/migrations/**", "**/migrations/[0-9][0-9][0-9][0-9]_*.py"] }],
  });
});

test("update merges a rule that was both edited and laid out anew", async () => {
  const repo = await withRules(project({ "db/migrate/1_a.rb": "" }), ["rule", "freeze-migrations"]);
  const rule = ruleIn(repo, "freeze-migrations");
  rule.match[0].except.push("*.txt");
  writeRule(repo, "freeze-migrations", rule).write("api/migrate/1_a.sql", "");
  await withRules(repo, ["update"], ["update", "--check"]);
  const [{ path, except }] = ruleIn(repo, "freeze-migrations").match;
  expect([path.sort(), except.at(-1)]).toEqual([["api/migrate/**", "db/migrate/**"], "*.txt"]);
});

test("flags add to a ready-made rule, which still holds all that it did", async () => {
  const flags = ["--command", "acme release *", "--path", "prod.env"];
  const repo = await withRules(scratch(), ["rule", "ask-before-deploy", ...flags], ["test"]);
  for (const command of ["acme release 2", "echo A=1 >> prod.env", "terraform destroy"])
    expect(await tried(repo, "--", command)).toBe("ask");
});

test("a whole path in the project is taken from its root", async () => {
  const repo = scratch();
  await withRules(repo, ["rule", "a", "--path", repo.path("src/a.txt")]);
  expect(ruleIn(repo, "a").match).toEqual([{ path: ["/src/a.txt"] }]);
});

test("the branch that a line asks git for is the one that is checked out", async () => {
  const repo = await withRules(project({}, "feat/login"), ["rule", "a", "--command", "git push * main"]);
  const push = 'git push origin "$(git branch --show-current)"';
  expect(await tried(repo, "--", push)).toBe("pass");
  expect(await tried(repo, "--", `git switch main && ${push}`)).toBe("block");
});

test("a lock file names the package manager of a minor language", async () => {
  const files = { "package.json": "{}", "pnpm-lock.yaml": "", "pyproject.toml": "", "uv.lock": "" };
  const repo = await withRules(project(files), ["rule", "package-manager"]);
  expect(await tried(repo, "--", "pip install requests")).toBe("block");
});

test("rules in a subfolder are a fault, unless it is set aside", async () => {
  const repo = await withRules(scratch(), ["rule", "a", "--command", "make *"]);
  repo.write(".claude/hooks/house-rules/.old/b.json", "{}");
  expect(await tried(repo, "--", "ls")).toBe("pass");
  repo.write(".claude/hooks/house-rules/team/b.json", "{}");
  expect(await tried(repo, "--", "ls")).toBe("block");
  expect((await repo.json(["check"])).findings).toMatchObject([
    { message: expect.stringContaining("subfolder") },
  ]);
});

test("a rule written by hand is an error until it is wired, outlives ours, and fails test on a wrong example", async () => {
  const rule = {
    action: "warn",
    match: [{ command: ["make *"] }],
    examples: { stops: ["make"], passes: ["make a"] },
  };
  const repo = writeRule(scratch(), "mine", rule);
  expect((await repo.json(["check"])).findings).toMatchObject([
    { rule: "house-rule-unwired", severity: "error" },
  ]);
  await withRules(repo, ["rule", "protect-branch"], ["remove", "protect-branch"], ["check"]);
  const { cases } = await repo.json(["test", "--filter", "make"]);
  expect(cases.map(({ status }) => status)).toEqual(["passed", "failed"]);
});

test("flags given again change only what they name", async () => {
  const repo = await withRules(
    scratch(),
    ["rule", "a", "--command", "make *", "--path", "out"],
    ["rule", "a", "--ask"],
  );
  expect([await tried(repo, "--", "make"), await tried(repo, "--tool", "Write", "--", "out/a")]).toEqual([
    "ask",
    "ask",
  ]);
});

test.each([
  [["protect-brunch"], 'Did you mean "protect-branch"'],
  [["a", "--content", "("], "--content is no regular expression"],
  [["a", "--command", ""], "--command must be text"],
  [["a", "--command", "^git\\s+push.*"], "not a regular expression"],
  [["../a", "--path", "a"], "is no name for a rule"],
  [["a", "--path", "a", "--agent", "nobody"], 'No agent named "nobody"'],
  [["package-manager"], "No JavaScript or Python package manager"],
  [["check-before-commit"], "--unless"],
])("rule %j is refused, and nothing is written", async (args, said) => {
  const repo = scratch();
  expect((await repo.cli(["rule", ...args])).stderr.replace(/\s+/g, " ")).toContain(said);
  expect(repo.snapshot()).toEqual({});
});

test("in the real client a rule blocks, asks and warns as written, and holds only its agent", async () => {
  const repo = await withRules(
    project({ ".claude/agents/helper.md": "---\nname: helper\ndescription: Helps.\n---\nHelp.\n" }),
    ["rule", "blocks", "--path", "vendor/**", "--message", "Leave it."],
    ["rule", "asks", "--command", "touch asked", "--ask"],
    ["rule", "warns", "--command", "touch warned", "--warn", "--message", "Mind the gap."],
    ["rule", "theirs", "--command", "mkdir *", "--agent", "helper"],
  );
  const session = await runClient(repo, [
    write(repo.path("vendor/a.js")),
    bash("touch asked"),
    bash("touch warned"),
    bash("mkdir mine"),
    delegate("helper", [bash("mkdir theirs")]),
  ]);
  const { results } = session.main;
  expect(results[0].text).toMatch(/the rule blocks stops .* Leave it\.\n.*house-rules\/blocks\.json/);
  // With nobody to answer, a question is a refusal.
  expect(results[1].text).toContain("the rule asks asks before");
  expect(JSON.stringify(session)).toContain("Mind the gap.");
  expect(results[4].subagent.results[0].text).toContain("the rule theirs stops");
  expect(["vendor", "asked", "warned", "mine", "theirs"].filter(repo.exists)).toEqual(["warned", "mine"]);
});

test("a broken rule names its file and line through the installed hook", async () => {
  const repo = await withRules(scratch(), ["rule", "a", "--path", "vendor"]);
  repo.write(".claude/hooks/house-rules/a.json", '{\n  "match": [],\n}');
  expect((await repo.json(["try", "--", "ls"])).reason).toContain("a.json:2: it is not valid JSON");
  expect(await tried(repo, "--tool", "Read", "--", "a")).toBe("pass");
});

test.each([
  [["--stops", "npm publish --tag next"], "would not stop `npm publish --tag next`"],
  [["--passes", "sudo npm publish"], "would stop `sudo npm publish`"],
])("a rule that gets its own example %j wrong is refused", async (example, cause) => {
  const repo = scratch();
  const { exitCode, stderr } = await repo.cli(["rule", "mine", "--command", "npm publish", ...example]);
  expect([exitCode, stderr, repo.snapshot()]).toEqual([2, expect.stringContaining(cause), {}]);
});
