import { expect, test } from "vitest";
import { outcome, project, withRules } from "./support.ts";

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

test("a rule sees the last of thousands of commands, and what came before it", async () => {
  const rules = [
    ["rule", "protect-branch"],
    ["rule", "vendored", "--path", "vendor/**"],
  ];
  const repo = await withRules(project({}), ...rules);
  const commits = `git switch -c fix\n${lines(1500, (at) => `git commit -m ${at}`)}`;
  expect(await outcome(repo, "Bash", commits)).toBe("pass");
  expect(await outcome(repo, "Bash", `${commits}\ngit switch main; git commit`)).toBe("block");
  const links = `ln -s vendor lib\n${lines(750, (at) => `ln -s src/a${at} link${at}; cp src/a${at} out/b${at}`)}`;
  expect(await outcome(repo, "Bash", links)).toBe("pass");
  expect(await outcome(repo, "Bash", `${links}\necho > lib/a.js`)).toBe("block");
}, 60_000);
