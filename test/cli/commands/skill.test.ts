import { expect, test } from "vitest";
import { call, runClient } from "../../support/client.ts";
import { scratch } from "../../support/scratch.ts";

test("the real client loads the skill, and its example makes a sound agent", async () => {
  const repo = scratch();
  await repo.cli(["skill"]);
  const { main } = await runClient(repo, [call("Skill", { skill: "create-agent" })], { allow: ["Skill"] });
  expect(JSON.stringify(main.requests.at(-1))).toContain("Turn this conversation into an agent");

  const [, example] = repo.read(".claude/skills/create-agent/SKILL.md").match(/```sh\n(.*?)```/s);
  expect((await repo.shell(example)).stderr).toBe("");
  expect((await repo.json(["check"])).findings).toEqual([]);
  expect((await repo.cli(["test"])).exitCode).toBe(0);
});
