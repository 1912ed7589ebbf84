import { cpSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { CORPUS_CALLS, POLICIES, RESPELLED_CALLS } from "./calls.ts";
import { LACKS_WINE, twoMachines } from "./wine.ts";

const MINUTES = 60_000;

describe.skipIf(LACKS_WINE)("node.exe under Wine", { timeout: 10 * MINUTES }, () => {
  let windows;
  let linux;
  let stop;
  beforeAll(async () => {
    ({ windows, linux, stop } = await twoMachines());
  }, 5 * MINUTES);
  afterAll(() => stop?.());

  test("the guards give Linux's verdicts, however a path is spelled", async () => {
    const repo = scratch({
      ".env": "KEY=1\n",
      ".env.example": "KEY=\n",
      ".npmrc": "save-exact=true\n",
      "build/a.js": "",
      "docs/a.md": "",
      "private/a.txt": "",
      "src/a.ts": "version",
      "vendor/README.md": "",
      "vendor/pad/index.js": "",
    });
    const rule = ["--command", "npm publish *", "--path", "vendor/**", "--except", "vendor/README.md"];
    await repo.cli(["rule", "mine", ...rule]);
    const project = "work/repo";
    for (const machine of [windows, linux]) {
      cpSync(repo.project, machine.path(project), { recursive: true });
      cpSync(machine.path("package/dist/hooks"), machine.path(`${project}/.claude/hooks`), {
        recursive: true,
      });
      for (const path of ["work/other/a.txt", "~/.bashrc", "~/.ssh/work"]) machine.write(path, "x");
    }
    // The corpora write over files that every Linux has.
    for (const path of ["etc/passwd", "etc/hosts"]) windows.write(path, "x");

    const pairs = [...CORPUS_CALLS.map((call) => ({ windows: call, linux: call })), ...RESPELLED_CALLS];
    const job = (side) => ({ project, policies: POLICIES, calls: pairs.map((pair) => pair[side]) });
    const [got, wanted] = await Promise.all([
      windows.run("judge-calls.cjs", job("windows")),
      linux.run("judge-calls.cjs", job("linux")),
    ]);
    const differences = pairs.flatMap(({ windows: { guard, tool, input } }, at) =>
      Boolean(got[at]) === Boolean(wanted[at])
        ? []
        : `${guard} ${tool} ${Object.values(input)[0]}: ${got[at] ?? `passes, but on Linux: ${wanted[at]}`}`,
    );
    expect(differences).toEqual([]);
    for (const guard of [...Object.keys(POLICIES), "house-rules"]) {
      const verdicts = wanted.filter((_, at) => pairs[at].linux.guard === guard).map(Boolean);
      expect(new Set(verdicts).size, `${guard} both blocks and passes`).toBe(2);
    }
  });
});
