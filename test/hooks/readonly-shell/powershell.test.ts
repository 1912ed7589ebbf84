import { expect, test } from "vitest";
import { blockedOf, commandsIn, passedOf, reasonFor } from "./cases.ts";

const options = { isPowerShell: true, allow: ["npm test *"] };

test("a reviewer's everyday commands pass", () => {
  expect(blockedOf(commandsIn("powershell-reads.txt"), options)).toEqual([]);
});

test("nothing that writes passes", () => {
  const commands = [...commandsIn("powershell-writes.txt"), "echo a\rrm a", "#requires -Modules x"];
  expect(passedOf(commands, options)).toEqual([]);
});

test("a denial holds, and without readers only the policy's commands pass", () => {
  const denying = { isPowerShell: true, allow: ["*"], deny: ["git push *"] };
  const pushes = [
    "& Git.exe push",
    "$v = 'push'; git $v",
    "1 | % { git push }",
    "iex 'git push'",
    "Start-Process git push",
  ];
  expect(passedOf([...pushes, "sal g git; g push"], denying)).toEqual([]);
  const narrow = { isPowerShell: true, allow: ["git log *"], readers: false };
  expect(passedOf(["git log -3", "git log | Select-Object -First 3", "gc a"], narrow)).toEqual([
    "git log -3",
  ]);
});

test.each([
  ["nested", `${"(".repeat(5000)}1${")".repeat(5000)}`],
  ["chained", `1${" + 1".repeat(40_000)}`],
  ["multiplied", `${"1, 2, 3, 4 | % { ".repeat(20)}git log${" }".repeat(20)}`],
  [
    "doubled",
    Array.from({ length: 60 }, (_, n) => `$a${n + 1} = "x$a${n}$a${n}"`)
      .join(";")
      .replace(/\$a0/g, ""),
  ],
  ["long", "git log; ".repeat(30_000)],
])("a script that is %s past all use is refused", (_, command) => {
  expect(reasonFor(command, options)).toMatch(/simplify it|split it up/);
});
