import { expect, test } from "vitest";
import { analyzeElsewhere, analyzeShell } from "../../src/programs/analyze.ts";
import { commandsIn } from "../hooks/readonly-shell/cases.ts";

const WAYS = [
  [{ cwd: "/" }, ["transparent"]],
  [{ cwd: "/", variables: { HOME: "/home/me", USER: "me" } }, ["transparent", "launcher"]],
  [{ cwd: "/", unwrap: ({ name, args }) => (name === "nice-db" ? args : undefined) }, ["transparent"]],
  [{ cwd: "/usr" }, ["transparent"]],
];

function inEachWay(text, sharedBy, ways = WAYS) {
  return ways.map(([options, follows]) => analyzeShell(text, { ...options, sharedBy }, follows));
}

test("a line is walked once for guards that would see the same", () => {
  const [first, ...others] = inEachWay('for f in *.ts; do env wc -l "$f" | sort; done', {});
  expect(others.map((each) => each === first)).toEqual([true, true, false]);
});

test("a shared analysis is what each guard would have found alone", () => {
  const lines = [
    "npx rm x",
    "cd; ls",
    "cat ~/a",
    "echo $USER",
    "nice-db psql",
    "./x/env rm a",
    "xargs npx cat",
  ];
  for (const text of [...lines, ...commandsIn("writes.txt").filter((_, at) => at % 4 === 0)])
    for (const ways of [WAYS, WAYS.toReversed()])
      expect(inEachWay(text, {}, ways), text).toEqual(inEachWay(text, undefined, ways));
});

test("following a command elsewhere leaves it as it was", () => {
  const [command] = analyzeShell("ssh host ls", { cwd: "/" }).commands;
  expect(analyzeElsewhere(command).commands).toMatchObject([{ name: "ls", cwd: undefined }]);
  expect(command.cwd).toBe("/");
});
