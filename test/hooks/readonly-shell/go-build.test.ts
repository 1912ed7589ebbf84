import { expect, test } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { blockedOf, passedOf } from "./cases.ts";

const MAIN = "package main\n";
const { project } = scratch(
  {
    "main.go": MAIN,
    "lib/a.go": "package lib\n",
    "cmd/a/main.go": MAIN,
    "cmd/b/main.go": MAIN,
    "solo/main.go": MAIN,
    "solo/tools/tools.go": "//go:build tools\npackage tools\n",
    "solo/testdata/a.go": "package a\n",
    "solo/other/go.mod": "module other\n",
    "solo/other/a.go": "package other\n",
  },
  { git: false },
);
const policy = { cwd: project, allow: ["go build -o /dev/null *"] };
const builds = (...rests) => rests.map((rest) => `go build ${rest}`);

test("go build passes where it keeps nothing", () => {
  const commands = builds("./...", "./lib/", "-v -tags a ./lib", "./cmd/...", "./cmd/a ./cmd/b");
  expect(blockedOf([...commands, "cd lib && go build"], policy)).toEqual([]);
});

test("go build is blocked where it may leave a file", () => {
  const programs = builds(
    "",
    ".",
    "./cmd/a",
    "./cmd/a/...",
    "./cmd/a ./cmd/a/",
    "./solo/...",
    "main.go",
    "./main.go",
  );
  const others = builds("a/cmd/a", "-o a ./lib", "-toolexec=x ./lib", "$A", "./cmd/a -tags ./lib");
  expect(passedOf([...programs, ...others, 'cd "$A" && go build ./lib'], policy)).toEqual([]);
});
