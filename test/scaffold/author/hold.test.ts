import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSetup } from "../../../src/client/load.ts";
import { writeAccess } from "../../../src/client/write-access.ts";
import { UserError } from "../../../src/core/errors.ts";
import { runSuite } from "../../../src/harness/suite.ts";
import { fuzz } from "../../support/fuzz.ts";
import { authoring } from "./support.ts";

const only = (...allow) => ({ "readonly-shell": { allow, deny: [], readers: false } });
const paths = (allow, deny = []) => ({ "write-scope": { allow, deny } });
const READ_ONLY = { "readonly-shell": { allow: [], deny: [] } };

test.each([
  [{}, "Read, Grep, Glob", {}],
  [{ tools: "Read Bash Write" }, "Read, Bash, PowerShell, Write", {}],
  [{ tools: "Bash(*)" }, "Bash, PowerShell", {}],
  [{ tools: "Bash(git log *), Bash(npm test)" }, "Bash, PowerShell", only("git log *", "npm test")],
  [{ tools: "Bash(git:*)" }, "Bash, PowerShell", only("git *")],
  [{ tools: "Bash(npm run test*)" }, "Bash, PowerShell", only("npm run test* *")],
  [{ tools: "Grep, Glob, Bash(ls)" }, "Grep, Glob, Bash, PowerShell", only("ls", "grep *", "rg *", "find *")],
  [{ tools: "Bash", guard: "readonly-shell" }, "Bash, PowerShell", READ_ONLY],
  [{ tools: "Bash", description: "A read-only reviewer." }, "Bash, PowerShell", READ_ONLY],
  [
    { tools: "Bash, Bash(npm test *)", guard: "readonly-shell" },
    "Bash, PowerShell",
    { "readonly-shell": { allow: ["npm test *"], deny: [], readers: true } },
  ],
  [
    { tools: "Bash", disallowedTools: "Bash(git push *)" },
    "Bash, PowerShell",
    { "readonly-shell": { allow: ["*"], deny: ["git push *"] }, "block-destructive": { allow: [] } },
  ],
  [{ tools: "Write(docs/**), Edit" }, "Write, Edit", paths(["docs/**"])],
  [{ tools: "Edit(**/*.{md,txt})" }, "Edit", paths(["**/*.{md,txt}"])],
  [{ tools: "Edit", disallowedTools: "Edit(src/**)" }, "Edit", paths(["**"], ["src/**"])],
  [{ memory: "local" }, "Read, Grep, Glob", paths([])],
  [{ memory: "user", tools: "Write" }, "Write", {}],
  [{ tools: "Task(a, b)" }, "Agent", { "limit-delegation": { allow: ["a", "b"] } }],
  [
    { tools: "Agent, Bash(ls)" },
    "Agent, Bash, PowerShell",
    { ...only("ls"), "limit-delegation": { allow: [] } },
  ],
  [
    { disallowedTools: "Read(hr/**)" },
    "Read, Grep, Glob",
    { "protect-secrets": { protect: ["hr/**"], allow: [] } },
  ],
])("%j gives %s and its guards", async (flags, tools, guards) => {
  const repo = authoring();
  await repo.create("a", flags);
  const { fields } = await repo.agent("a");
  expect([fields.tools.join(", "), fields.disallowedTools]).toEqual([tools, undefined]);
  expect(repo.guards("a")).toEqual(guards);
  expect(await repo.faults()).toEqual([]);
});

test.each([
  [{ tools: "Read(src/**)" }, "no guard for Read"],
  [{ tools: "WebFetch(domain:example.com)" }, "no guard for WebFetch"],
  [{ tools: "mcp__db__query(select *)" }, "no guard for mcp__db__query"],
  [{ tools: "Bash()" }, "empty"],
  [{ tools: "Bash(git log | head)" }, "one plain command"],
  [{ tools: "Bash(timeout 5 make *)" }, "would block"],
  [{ tools: "Bash, Bash(ls)" }, "both whole and with a pattern"],
  [{ tools: "Write(../x/**)" }, "no .."],
  [{ tools: "Write(.claude/**)" }, "always refuses"],
  [{ tools: "Write(docs/**), Edit(src/**)" }, "different patterns for Write and Edit"],
  [{ tools: "Agent(test-*)" }, "allowed names"],
  [{ tools: "Agent", disallowedTools: "Agent(a)" }, "allowed names"],
  [{ tools: "Bash", disallowedTools: "Bash(git * --force)" }, "start of a command"],
  [{ tools: "TodoWrite" }, "refuse to start"],
  [{ guard: "readonly-shell" }, "nothing to guard"],
  [{ tools: "Bash(ls)", dropGuard: "readonly-shell" }, "Only readonly-shell"],
])("%j is refused", async (flags, cause) => {
  const repo = authoring({});
  await expect(repo.create("a", flags)).rejects.toThrow(cause);
  expect(repo.snapshot()).toEqual({});
});

test("a ban on a tool that the agent lacks is kept whole", async () => {
  const repo = authoring();
  await repo.create("a", { disallowedTools: "Bash(rm *)" });
  expect((await repo.edit("a", { tools: "Read, Bash" })).notes.join()).toContain("does not get Bash");
  expect((await repo.agent("a")).grant.tools).toEqual(["Read"]);
});

const ENTRIES = [
  ...[
    "Read",
    "Grep",
    "Glob",
    "Bash",
    "Monitor",
    "Write",
    "Edit",
    "Agent",
    "WebFetch",
    "mcp__db",
    "Agent(a, b)",
  ],
  ...[
    "Bash(git log *)",
    "Bash(git:*)",
    "Bash(rm -rf dist)",
    "Bash(npm run *)",
    "Bash(sed *)",
    "Bash(./bin/x:*)",
  ],
  ...[
    "Write(docs/**)",
    "Edit(**/*.bin)",
    "Edit(*.md)",
    "Write(/src)",
    "Write(*/**)",
    "Write(//tmp/reports/**)",
  ],
];
const BANS = [
  "Write",
  "Bash",
  "Bash(git push:*)",
  "Bash(cat *)",
  "Bash(git *)",
  "Edit(*.md)",
  "Write(docs)",
  "Write(**/docs/*)",
  "Read(*.md)",
  "Read(hr)",
];
const listOf = (entries, maxLength) => fc.shuffledSubarray(entries, { maxLength }).map((list) => list.join());
const flags = fc.record(
  {
    tools: fc.oneof({ weight: 6, arbitrary: listOf(ENTRIES, 4) }, fc.constant("all")),
    disallowedTools: listOf(BANS, 1),
    memory: fc.constantFrom("project", "local"),
    model: fc.constantFrom("opus", "haiku"),
    prompt: fc.constantFrom("One.", "Two.\n\nThree."),
  },
  { requiredKeys: [] },
);

test("after any flags and edits an agent is sound, outlasts update, and leaves nothing behind", async () => {
  const start = fc.constantFrom(
    undefined,
    "code-reviewer",
    "researcher",
    "planner",
    "test-writer",
    "coordinator",
  );
  const property = fc.asyncProperty(
    start,
    flags,
    fc.array(flags, { maxLength: 2 }),
    async (template, first, edits) => {
      const repo = authoring();
      const empty = repo.snapshot();
      const name = template ?? "mine";
      const make = () => (template ? repo.adjust(name, first) : repo.create(name, first));
      const twice = async (command) => {
        const refusal = await command().then(
          () => undefined,
          (error) => error,
        );
        if (refusal) expect(refusal, refusal.stack).toMatchObject({ exitCode: 2 });
        else expect((await command()).changes).toEqual([]);
        return !(refusal instanceof UserError);
      };
      fc.pre(await twice(make));
      for (const edit of edits) await twice(() => repo.edit(name, edit));
      expect((await repo.update()).changes).toEqual([]);
      expect(await repo.faults()).toEqual([]);
      if (Object.keys(repo.guards(name)).length > 0) {
        const suite = await runSuite({ dir: repo.project, filter: name });
        expect(suite.cases.filter(({ status }) => status !== "passed")).toEqual([]);
        expect(suite.ok).toBe(true);
      }
      if (template) {
        const setup = await loadSetup({ dir: repo.project, personal: false });
        const { tools } = writeAccess(setup, await repo.agent(name));
        expect(
          tools.filter(
            ({ tool, hooks }) =>
              /^(Bash|PowerShell|Monitor|Write|Edit|Agent)$/.test(tool) && hooks.length === 0,
          ),
        ).toEqual([]);
      }
      await repo.remove(name);
      expect(repo.snapshot()).toEqual(empty);
    },
  );
  await fc.assert(property, { ...fuzz(6, 2), endOnFailure: true });
}, 600_000);
