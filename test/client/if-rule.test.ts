import { expect, test } from "vitest";
import { ruleFires } from "../../src/client/if-rule.ts";

const place = { cwd: "/project", projectDir: "/project", home: "/home/user" };
const fires = (rule, tool, input) => ruleFires(rule, { ...place, tool, input });

// Every row was seen in the client. A rule that names another program fires only where it cannot tell.
const RULES = ["Bash(touch *)", "Bash(touch wrote)", "Bash(zzz a)", "Bash(zzz *)"];
const SEEN = {
  "1100": [
    "touch  'wrote' > f",
    "t\\ouch wrote",
    "ls | touch wrote",
    "(touch wrote)",
    "A=1 B=2 env touch wrote",
    "sudo -u bob touch wrote",
    "timeout -s KILL 5 touch wrote",
    "xargs -I{} touch wrote",
    "flock f touch wrote",
    'env -S "touch wrote"',
    "/usr/bin/env touch wrote",
    "! touch wrote",
    "time touch wrote",
    "x=touch; $x wrote",
    "x=$(touch wrote)",
    'echo "a $(touch wrote)"',
    "for i in *; do touch wrote; done",
  ],
  "1000": ["touch", "touch wr*"],
  "0000": [
    "",
    "touchy x",
    "./touch wrote",
    'bash -c "touch wrote"',
    "eval touch wrote",
    "find . -exec touch wrote \\;",
    "sudo ls touch wrote",
    "command -v touch",
    "ls # touch wrote",
    'echo "$HOME/a" ~ * {} $((1+1))',
    'x=$(date); echo "a $x"',
    "export x=$(date)",
    "[[ -f a ]]",
    "if true; then ls; fi",
    "cat <<< hi",
    "cat <<'EOF'\ntouch wrote\nEOF",
    "git commit -m \"$(cat <<'EOF'\nhi\nEOF\n)\"",
  ],
  "0110": ["echo $x", "echo $?", "echo `date`", 'echo "$(date)"', "echo a$(date)"],
  "1110": ["touch $x", "echo $(echo $(touch a))"],
  "1111": [
    "$x wrote",
    'echo "$x"',
    "echo ${HOME}",
    "echo a$x",
    "echo {a,b}",
    "echo a\\ b",
    "{ ls; }",
    "f() { ls; }",
    "cat <(ls)",
    "cat <<EOF\nhi\nEOF",
    "ls > $HOME/a",
    "sudo echo $x",
    "x=$(date); echo $x",
    "for i in a b; do echo $i; done",
    "declare -a x",
    "ls &&",
  ],
};

test.each(Object.entries(SEEN).flatMap(([seen, commands]) => commands.map((command) => [command, seen])))(
  "%j fires %s",
  async (command, seen) => {
    const fired = await Promise.all(RULES.map((rule) => fires(rule, "Bash", { command })));
    expect(fired.map(Number).join("")).toBe(seen);
  },
);

const PATHS = [
  "/project/a.ts",
  "/project/src/a.ts",
  "/project/src/d/a.ts",
  "/project/x/src/a.ts",
  "/home/user/a.ts",
];

test.each([
  ["src/**", "01100"],
  ["SRC/**", "01100"],
  ["./src/*.ts", "01000"],
  ["src", "01110"],
  ["src/", "01110"],
  ["src/*", "01100"],
  ["//**/src/**", "01110"],
  ["*.ts", "11111"],
  ["*.TS", "11110"],
  ["./a.ts", "11110"],
  ["/a.ts", "10000"],
  ["/project/**", "00000"],
  ["a.ts ", "11110"],
  ["~/**", "00001"],
  ["*.{ts,js}", "00000"],
  ["!a.ts", "00000"],
])("Write(%s) fires %s", async (pattern, seen) => {
  const fired = await Promise.all(
    PATHS.map((file_path) => fires(`Write(${pattern})`, "Write", { file_path })),
  );
  expect(fired.map(Number).join("")).toBe(seen);
});

test.each([
  ["Edit(*.ts)", "Write", { file_path: "/project/a.ts" }, false],
  ["Bash(touch *)", "Monitor", { command: "touch a" }, true],
  ["Bash(echo 'a b')", "Bash", { command: "echo 'a b'" }, true],
  ['Bash(echo "a b")', "Bash", { command: "echo 'a b'" }, false],
  ["Task", "Agent", {}, true],
  ["Agent(Explore)", "Agent", { subagent_type: "Explore" }, false],
  ["Grep(u*)", "Grep", { pattern: "uno" }, true],
  ["Bash(touch \\*)", "Bash", { command: "touch a" }, false],
  ["Bash(touch wr:*)", "Bash", { command: "touch wrote" }, false],
])("%s on %s %j fires: %s", async (rule, tool, input, seen) => {
  expect(await fires(rule, tool, input)).toBe(seen);
});

test.each([
  ["touch $A", false],
  ["echo $(touch $A)", false],
  ["touch $A {a,b}", false],
  ["touch {a,b}", true],
  ["touch $A > out", true],
  ["touch $A | cat", true],
  ["touch $A\nls", true],
  ["! touch $A", true],
  ["touch $A 'c'", true],
  ['"touch" $A', true],
  ["A=1 touch; ls $A", true],
  ["A=1; ls $A", false],
])("a rule for another program fires for %j, as in the client: %s", async (command, expected) => {
  expect(await fires("Bash(zzz *)", "Bash", { command })).toBe(expected);
});

test("time is a word of the command, and /*.ts is anchored to the project", async () => {
  expect(await fires("Bash(time *)", "Bash", { command: "time touch" })).toBe(true);
  expect(await fires("Write(/*.ts)", "Write", { file_path: "/project/src/a.ts" })).toBe(false);
});
