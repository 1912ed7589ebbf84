import fc from "fast-check";
import { expect, test } from "vitest";
import { KIT } from "../../src/hooks/kit.ts";
import { planHook } from "../../src/scaffold/add-hook.ts";
import { planRule } from "../../src/scaffold/add-rule.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { fuzz } from "../support/fuzz.ts";
import { guardsByCaller, unguarded } from "../support/held.ts";
import { inProcess } from "../support/plan.ts";
import { scratch } from "../support/scratch.ts";
import { STACKS } from "../support/stacks.ts";

const MINE = "---\nname: mine\ndescription: Mine.\ntools: Read, Bash, Edit\n---\nDo it.\n";
const caller = fc.constantFrom(undefined, "code-reviewer", "mine");
const hook =
  (request) =>
  ({ run }) =>
    run((install) => planHook(install, request));

/** Each kind of thing that a branch may add: its arguments, and how it is added. */
const KINDS = {
  agent: [
    [fc.constantFrom(...CATALOG)],
    (name) =>
      ({ add }) =>
        add(name),
  ],
  hook: [
    [fc.constantFrom(...KIT.keys()), caller],
    // Left to itself, limit-delegation lists the agents of its branch, and two such lists do conflict.
    (name, agent) =>
      hook({ hook: name, agent, policy: name === "limit-delegation" ? { allow: ["mine"] } : undefined }),
  ],
  rule: [
    [fc.constantFrom("a", "b", "secret"), caller],
    (name, agent) =>
      ({ run }) =>
        run((install) =>
          planRule(install, { rule: `${name}-${agent}`, command: [`${name} *`], agent: agent && [agent] }),
        ),
  ],
  custom: [
    [fc.constantFrom("node", "bash"), caller],
    (language, agent) => hook({ hook: `my-${language}`, agent, custom: { language, event: "PreToolUse" } }),
  ],
};

const steps = fc.array(
  fc.oneof(...Object.entries(KINDS).map(([kind, [args]]) => fc.tuple(fc.constant(kind), ...args))),
  { minLength: 1, maxLength: 4 },
);

function commit(repo) {
  repo.git("add", "-A");
  repo.git("commit", "-qm", "change", "--allow-empty");
}

test("whatever two branches add, they merge without a conflict and every guard holds", async () => {
  const ignored = "*secret*\n*.lock\ndebugger/\n";
  const repo = scratch({ ...STACKS.npm.files, ".claude/agents/mine.md": MINE, ".gitignore": ignored });
  await inProcess(repo).add("reviewer");
  commit(repo);
  async function branch(name, added) {
    repo.git("checkout", "-qfB", name, "main");
    for (const [kind, ...args] of added) await KINDS[kind][1](...args)(inProcess(repo));
    commit(repo);
    expect(repo.git("status", "--short", "--ignored")).toBe("!! .claude/settings.local.json");
    return guardsByCaller(repo);
  }
  await fc.assert(
    fc.asyncProperty(steps, steps, async (theirs, ours) => {
      const sides = [await branch("theirs", theirs), await branch("ours", ours)];
      repo.git("merge", "-q", "--no-edit", "theirs");
      const merged = await guardsByCaller(repo);
      for (const [name, { guards }] of sides.flatMap(Object.entries))
        expect(merged[name].guards, name).toEqual(expect.arrayContaining(guards));
      expect(await unguarded(repo)).toEqual([]);
      const { changes } = await inProcess(repo).update();
      expect(changes.flatMap(({ local, path }) => (local ? [] : path))).toEqual([]);
    }),
    fuzz(12, 3),
  );
}, 120_000);

test("adding or removing an agent touches no file of another", async () => {
  const repo = scratch();
  const { add, remove } = inProcess(repo);
  await add("reviewer");
  for (const { changes } of [await add("test-writer", "refuter"), await remove("refuter")])
    expect(changes.filter(({ path }) => /reviewer|lock\.json/.test(path))).toEqual([]);
});
