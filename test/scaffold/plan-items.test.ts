import fc from "fast-check";
import { expect, test } from "vitest";
import { KIT } from "../../src/hooks/kit.ts";
import { planChain } from "../../src/scaffold/add-chain.ts";
import { planHook } from "../../src/scaffold/add-hook.ts";
import { planItems } from "../../src/scaffold/plan-items.ts";
import { planRemoval } from "../../src/scaffold/remove.ts";
import { faultsIn, makeRepo } from "../check/tiny-repo.ts";
import { fuzz } from "../support/fuzz.ts";
import { inProcess } from "../support/plan.ts";

const AGENTS = ["code-reviewer", "test-writer", "debugger", "coordinator", "planner"];
const agent = fc.constantFrom(...AGENTS);
const holder = fc.constantFrom(undefined, "mine", "mine", ...AGENTS);
const hook = fc.constantFrom(...KIT.keys());

const step = fc.oneof(
  fc.tuple(fc.constant("add"), agent),
  fc.tuple(fc.constant("hook"), hook, holder),
  fc.tuple(fc.constant("hook"), hook, holder),
  fc.tuple(fc.constant("chain"), agent, fc.constantFrom("mine", ...AGENTS)),
  fc.tuple(fc.constant("remove"), fc.nat()),
);

const STEPS = {
  add: ({ add }, name) => add(name),
  hook: ({ run }, hook, agent) => run((install) => planHook(install, { hook, agent })),
  chain: ({ run }, ...agents) => run((install) => planChain(install, { name: "flow", agents })),
  remove: ({ run }, index) =>
    run((install) => {
      const { items } = install.lock;
      const [name, agent] = items[index % items.length]?.name.split("@") ?? ["nothing"];
      return planRemoval(install, [name], { agent });
    }),
};

test("after any run of commands the repo is sound, an update settles it, and taking all out restores it", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 8 }), async (steps) => {
      const mine = "---\nname: mine\n# a comment\ndescription: Mine.\ntools: Read, Bash, Edit\n---\nDo it.\n";
      const repo = makeRepo({ files: { ".claude/agents/mine.md": mine } });
      const [before, commands] = [repo.snapshot(), inProcess(repo)];
      for (const [name, ...args] of steps) {
        await STEPS[name](commands, ...args).catch((error) => {
          if (!["no-such-agent", "not-installed", "in-use"].includes(error.code)) throw error;
        });
      }
      expect((await faultsIn(repo)).filter(({ rule }) => !rule.startsWith("chain-"))).toEqual([]);
      expect((await commands.update()).conflicts).toEqual([]);
      expect((await commands.update()).changes.map(({ path }) => path)).toEqual([]);
      await commands.run((install) => planItems(install, { drop: install.lock.items }));
      expect(repo.snapshot()).toEqual(before);
    }),
    fuzz(25, 4),
  );
});
