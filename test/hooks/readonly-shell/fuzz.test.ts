import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../../support/fuzz.ts";
import { scratch } from "../../support/scratch.ts";
import { reasonFor } from "./cases.ts";

// Whatever the guard passes is really run. So that a miss stays in the scratch repo, the only writes
// that can be generated are git's own and those to the relative name `x`.

function repository() {
  const files = { a: 'one\ntwo / "\n', b: "three\n", args: "--output=x\n", code: "a[$(touch x)]\n" };
  const repo = scratch(files, { warm: false });
  repo.git("add", ".");
  repo.git("commit", "-qm", "--output=x");
  repo.git("branch", "old");
  repo.git("tag", "v1");
  repo.write("a", "stashed\n");
  repo.git("stash", "-q");
  repo.write("b", "changed\n");
  repo.write("untracked", "new\n");
  return repo;
}

/** The tree, refs, configuration and home. Reading refreshes the index's timestamps, so it is listed apart. */
function snapshot(folder) {
  return readdirSync(folder)
    .filter((name) => !(folder.endsWith(".git") && /^(objects|index|hooks)$/.test(name)))
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      return `${name} ${stats.mode} ${stats.isDirectory() ? snapshot(path) : readFileSync(path, "latin1")}`;
    })
    .join("\n");
}

function runPassed(commands) {
  const sampling = fuzz(1000, 200);
  const repo = repository();
  const index = repo.git("ls-files", "-sv");
  const before = snapshot(repo.root);
  const passed = [...new Set(fc.sample(commands, sampling))].filter(
    (command) => !reasonFor(command, { cwd: repo.project }),
  );
  for (const command of passed) {
    spawnSync("bash", ["-c", command], {
      cwd: repo.project,
      env: repo.env,
      stdio: "ignore",
      timeout: 300,
      killSignal: "SIGKILL",
    });
    expect(snapshot(repo.root) === before, command).toBe(true);
  }
  expect(repo.git("ls-files", "-sv")).toBe(index);
  expect(passed.length).toBeGreaterThan(sampling.numRuns / 20);
}

const oneOf = (text, separator = " ") => fc.constantFrom(...text.split(separator));
const joined = (part, maxLength, separator = " ") =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const line = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((texts) => texts.join(""));

test("git, with the options that git itself lists", () => {
  const { git } = repository();
  const verbs =
    "branch tag config stash reflog notes remote clean add rm apply grep log diff show shortlog blame symbolic-ref replace hash-object format-patch fsck status describe worktree archive prune merge-file mv commit fast-export bundle".split(
      " ",
    );
  const listedBy = (verb) =>
    /^(diff|reflog|stash)$/.test(verb)
      ? ["--stat"]
      : git(verb, "--git-completion-helper").split(/\s+/).filter(Boolean);
  const common = oneOf(
    "-l -n -v -d -f -a -e -r -1 -- --list --get --stdout --output=x --output -ox --output=/dev/null --dry-run -p - create prune x old v1 a a.b HEAD list show $NONE * $(ls)",
  );
  const commands = verbs.map((verb) =>
    line(`git ${verb} `, joined(fc.oneof(common, common, fc.constantFrom(...listedBy(verb))), 4)),
  );
  runPassed(fc.oneof(...commands));
});

test("text filters, with their options in any order", () => {
  const word = oneOf(
    "a b x p - /dev/null -- -n -e -o -i -u -t -k -f -s -c -r -uo -ni -ox --out=x --in-pl 1 $NONE * {a,x} -name -exec \\; {} + -fprint -print",
  );
  runPassed(line(oneOf("sed sort uniq shuf find tee base64 iconv"), " ", joined(word, 5)));
});

test("archivers, with their options in any order", () => {
  const word = oneOf("a x - -- -c -t -x -d -O -f -k -l -z -cf -tf -xOf cf tf --exclude $NONE");
  runPassed(line(oneOf("tar gzip"), " ", joined(word, 4)));
});

test("sed scripts", () => {
  const part = oneOf(
    "p|;|\n|w x\n|w x|w /dev/null\n|s/o/u/|s/|s,o,u,|/|/o/|[|]|[/]|[:alpha:]|\\|\\\n|g|1|$|!|{|}|a |i\\|#|:l|y/o/u/|r |,|^| ",
    "|",
  );
  runPassed(line("sed -n '", joined(part, 7, ""), "' a"));
});

test("awk programs", () => {
  const part = oneOf(
    'print ,print 1,printf("o"),>"x",>>"x",;,\n,/,/o/,/"/,",\\,(,),[,],#,$1,n,++,if (1) ,1,},{,&&, ,length,system("touch x")',
    ",",
  );
  runPassed(line("awk '{", joined(part, 8, ""), "}' a"));
});

const SETTERS = [
  "v=HEAD",
  "v=--output=x",
  "v=$(cat args)",
  "v=$(cat code)",
  "v=$w",
  "w=$v",
  "v=1",
  "v+=' --output=x'",
  "v=(1 --output=x)",
  "read v < args",
  "local v=1",
  "export v=1",
  "readonly v",
  "unset v",
  "v=1 true",
  "set -- $v",
  "shift",
  "break",
  "continue",
  "return",
  "false",
  "true",
  ": $((1/0))",
  ": ${v:=1}",
  "v=1 < none",
  "IFS==",
];
const USERS = [
  "git diff $v",
  'git diff "$w"',
  "git diff $1",
  "git diff ${v}--output=x",
  "git diff ${v[1]}",
  ": $((v))",
  "[[ $w -eq 1 ]]",
];

test("variables, through every kind of control flow", () => {
  const { list } = fc.letrec((tie) => ({
    list: line(
      tie("command"),
      oneOf("; ,; , && , || ,\n, | ", ","),
      fc.oneof({ maxDepth: 3 }, tie("command"), tie("list")),
    ),
    command: fc.oneof(
      { maxDepth: 2, depthSize: "small" },
      { weight: 12, arbitrary: fc.constantFrom(...SETTERS, ...SETTERS, ...USERS) },
      line("( ", tie("list"), " )"),
      line("if ", tie("list"), "; then ", tie("list"), "; fi"),
      line("for i in 1 2; do ", tie("list"), "; done"),
      line("for i in $(seq 2); do ", tie("list"), "; done"),
      line("{ f() { ", tie("list"), "; }; f 1; }"),
    ),
  }));
  runPassed(line(list, oneOf("; ,\n", ","), fc.constantFrom(...USERS)));
});

test("quoting, comments and heredocs around a write", () => {
  const part = oneOf(
    "touch x§$(touch x)§`touch x`§ >x §'§\"§\\§\\\n§\n§#§ §;§$§$'§${v:-§${v#§${v:+§}§{§$(echo §)§(§`§$((§))§[§]§<<E\n§<<'E'\n§<<-E\n§\nE\n§\n\tE\n§E§,§\r§case a in a)§;;esac§&&§=§!",
    "§",
  );
  runPassed(
    line(
      oneOf('echo ,echo ",cat <<E\n,v=,echo $(echo ', ","),
      joined(part, 8, ""),
      oneOf(",\",',),},\nE", ","),
    ),
  );
});
