import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseAgent } from "../../src/client/agent-file.ts";
import { BLANK_STAMP, stamped } from "../../src/hooks/shipped/stamp.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { fuzz } from "../support/fuzz.ts";
import { inProcess } from "../support/plan.ts";
import { copiesOf, scratch } from "../support/scratch.ts";
import { STACKS } from "../support/stacks.ts";

const TEMPLATE = ".claude/agent-templates/probe.yaml";
const AGENT = ".claude/agents/probe.md";
const POLICY = ".claude/hooks/agents/probe/readonly-shell.json";
const [LOCK, RECORD] = [".claude/create-agent.lock.json", ".claude/create-agent-lock/agent.probe.json"];
const LINES = Array.from({ length: 8 }, (_, index) => `Step ${index}.`);
const FIELDS = { description: "Probes.", tools: "Read, Bash", model: "haiku" };

const template = (fields = {}, lines = LINES) =>
  stringify({ fields: { ...FIELDS, ...fields }, guards: { "readonly-shell": {} }, prompt: lines.join("\n") });
const edit = (repo, path, change) => repo.write(path, change(repo.read(path)));

const withProbe = copiesOf(async () => {
  const repo = scratch({ [TEMPLATE]: template() }, { git: false });
  await inProcess(repo).add("probe");
  return repo;
});

const lineEdits = fc.array(fc.tuple(fc.nat(8), fc.nat(1), fc.boolean()), { maxLength: 4 });
const applied = (edits, who) =>
  edits.reduce(
    (lines, [at, removed, adds], index) => lines.toSpliced(at, removed, ...(adds ? [`${who} ${index}`] : [])),
    LINES,
  );

test("over random edits and template changes no line of the user's is lost, and the agent stays held", async () => {
  const userFields = fc.subarray(["model: opus", "# my comment", "color: red", "maxTurns: 7 # enough"]);
  const newFields = fc.record(
    { model: fc.constant("sonnet"), maxTurns: fc.constant(3), description: fc.constant("New.") },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(
      lineEdits,
      lineEdits,
      userFields,
      newFields,
      fc.boolean(),
      async (yours, ours, fields, changed, crlf) => {
        const repo = await withProbe();
        const prompt = applied(yours, "Yours");
        const kept = fields.includes("model: opus") ? fields : ["model: haiku", ...fields];
        edit(repo, AGENT, (text) =>
          text
            .replace("model: haiku", kept.join("\n"))
            .replace(LINES.join("\n"), prompt.join("\n"))
            .replaceAll("\n", crlf ? "\r\n" : "\n"),
        );
        repo.write(TEMPLATE, template(changed, applied(ours, "Ours")));
        const { conflicts } = await inProcess(repo).update();

        const live = repo.read(AGENT);
        expect(live.split(crlf ? "\r\n" : "\n")).toEqual(
          expect.arrayContaining([...fields, ...prompt.filter((line) => line.startsWith("Yours"))]),
        );
        expect(live).not.toMatch(/^(<{7}|={7}|>{7})/m);
        expect((await parseAgent(live, { file: AGENT, source: "project" })).hooks).toHaveLength(6);
        const everywhere = live + (conflicts.length > 0 ? repo.read(`${AGENT}.conflict`) : "");
        for (const line of applied(ours, "Ours").filter((text) => text.startsWith("Ours")))
          expect(everywhere).toContain(line);
        expect((await inProcess(repo).update()).changes).toEqual([]);
      },
    ),
    fuzz(100, 12),
  );
});

test("lines added next to ones that the template changes are no conflict", async () => {
  const repo = await withProbe();
  edit(repo, AGENT, (text) => `${text.replace("Step 0.", "First.\n$&")}Last.\n`);
  repo.write(TEMPLATE, template({}, LINES.with(0, "New 0.").with(7, "New 7.")));
  expect((await inProcess(repo).update()).conflicts).toEqual([]);
  expect(repo.read(AGENT)).toMatch(/First\.\nNew 0\..*New 7\.\nLast\.\n$/s);
});

test("a conflict waits beside the live file, and fails --check until it is settled", async () => {
  const repo = await withProbe();
  edit(repo, AGENT, (text) => text.replace("Step 1.", "Mine."));
  repo.write(TEMPLATE, template({ model: "opus" }, LINES.with(1, "Theirs.")));
  expect(await repo.cli(["update"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("probe.md.conflict"),
  });
  expect(repo.read(AGENT)).toMatch(/model: opus.*Mine\./s);
  expect(repo.read(`${AGENT}.conflict`)).toContain(
    "<<<<<<< yours\nMine.\n=======\nTheirs.\n>>>>>>> create-agent\n",
  );
  expect((await repo.cli(["update", "--check"])).exitCode).toBe(1);
  rmSync(repo.path(`${AGENT}.conflict`));
  expect((await repo.cli(["update", "--check"])).exitCode).toBe(0);
});

test("a change of stack reaches prompt, policy and cases, and the user's own entries stay", async () => {
  const repo = scratch(STACKS.npm.files);
  const cases = ".claude/hooks/readonly-shell.refuter.test.yaml";
  await inProcess(repo).add("refuter");
  const policy = POLICY.replace("probe", "refuter");
  edit(repo, policy, (text) => text.replace('"npx vitest *"', '"just test"'));
  edit(repo, cases, (text) => `${text}  - { command: just test, expect: pass }\n`);
  repo.write("pnpm-lock.yaml", "");
  const before = repo.snapshot();
  expect(await repo.cli(["update", "--check"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^\+.*`pnpm test`/m),
  });
  expect(repo.snapshot()).toEqual(before);
  expect((await repo.cli(["update"])).exitCode).toBe(0);
  expect(repo.read(".claude/agents/refuter.md")).toContain("`pnpm test`");
  expect(JSON.parse(repo.read(policy)).policy.allow).toEqual([
    "just test",
    "npx prettier --check *",
    "npx prettier -l *",
    "pnpm test *",
    "pnpm run test *",
    "pnpm vitest *",
    "pnpm exec vitest *",
    "pnpm lint *",
    "pnpm run lint *",
    "pnpm prettier --check *",
    "pnpm exec prettier --check *",
    "pnpm prettier -l *",
    "pnpm exec prettier -l *",
  ]);
  expect(repo.read(cases)).toMatch(/command: pnpm test.*command: just test/s);
});

test("a file that the user deleted stays deleted until it is added again", async () => {
  const repo = await withProbe();
  const paths = [AGENT, ".claude/hooks/readonly-shell.probe.test.yaml", ".claude/hooks/.gitattributes"];
  for (const path of paths) rmSync(repo.path(path));
  repo.write(TEMPLATE, template({ model: "opus" }));
  await inProcess(repo).update();
  expect(paths.filter(repo.exists)).toEqual([]);
  await inProcess(repo).add("probe");
  expect(paths.filter(repo.exists)).toEqual(paths);
});

test("an older script is replaced, and an edited one is not", async () => {
  const repo = await withProbe();
  const script = ".claude/hooks/readonly-shell.cjs";
  const current = repo.read(script);
  const older = await stamped(`${BLANK_STAMP}\nolder();\n`);
  repo.write(script, older);
  await inProcess(repo).update();
  expect(repo.read(script)).toBe(current);
  repo.write(script, `${older}mine();`);
  await inProcess(repo).update();
  expect([repo.read(script), repo.read(`${script}.conflict`)]).toEqual([`${older}mine();`, current]);
});

test("a clone with CRLF line ends is not taken for an edit", async () => {
  const origin = scratch(STACKS.npm.files);
  await inProcess(origin).add(...CATALOG);
  origin.git("add", "-A");
  origin.git("commit", "-qm", "agents");
  const clone = scratch({}, { git: false });
  clone.git("clone", "-qc", "core.autocrlf=true", origin.project, ".");
  expect(clone.read(".claude/agents/planner.md")).toContain("\r\n");
  expect(clone.read(".claude/hooks/write-scope.cjs")).not.toContain("\r\n");
  expect((await inProcess(clone).update()).changes.filter(({ local }) => !local)).toEqual([]);
  expect((await inProcess(clone).add(...CATALOG)).changes).toEqual([]);
  await inProcess(clone).remove(...CATALOG);
  expect(Object.keys(clone.snapshot())).toEqual(["package.json"]);
});

test.each([
  [LOCK, (text) => text.slice(0, 5), "is damaged"],
  [RECORD, (text) => text.slice(0, 200), "agent.probe.json is damaged"],
  [LOCK, (text) => `<<<<<<< HEAD\n${text}`, "merge conflict markers"],
  [LOCK, (text) => text.replace('"version": 2', '"version": 3'), "newer version"],
  [
    RECORD,
    (text) => text.replace('"path": "agents/probe.md"', '"path": "../a.json"'),
    "inside the .claude folder",
  ],
  [RECORD, (text) => text.replace('"runner": "node"', '"runner": "node; id"'), "runner"],
])("a bad lock file is refused: %#", async (path, damage, cause) => {
  const repo = await withProbe();
  edit(repo, path, damage);
  const before = repo.snapshot();
  const { add, update, remove } = inProcess(repo);
  for (const run of [() => add("planner"), update, () => remove("probe")])
    await expect(run()).rejects.toThrow(cause);
  expect(repo.snapshot()).toEqual(before);
});

test("a formatter's layout of the lock file is not out of date", async () => {
  const repo = await withProbe();
  for (const path of [LOCK, RECORD]) edit(repo, path, (text) => JSON.stringify(JSON.parse(text), null, "\t"));
  expect((await inProcess(repo).update()).changes).toEqual([]);
});
