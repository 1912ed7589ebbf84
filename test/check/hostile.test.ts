import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCode } from "../../src/inspect/script/hook-code.ts";
import { withParsers } from "../../src/inspect/script/parsers.ts";
import { fuzz } from "../support/fuzz.ts";
import {
  agent,
  agentText,
  findingsIn,
  HOOKS,
  hook,
  js,
  makeRepo,
  py,
  settings,
  sh,
  wiredIn,
  withFiles,
} from "./tiny-repo.ts";

const SIZE = 20_000;
const filled = (piece, size = SIZE) => `\n${"#\n".repeat(5100)}${piece.repeat(size / piece.length)}`;
const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`).join(
  "\n",
);

/** Each of these would take minutes or never end if the work grew faster than the input. */
describe("input made to hang a checker", () => {
  test.each([
    ["an alias bomb", agent(`k0: &k0 [a]\n${bomb}\ntools: *k30`)],
    ["a value that holds itself", agent("tools: &t [*t]\nhooks: &h { Stop: [*h] }\ncolor: &c [*c]")],
    ["deep YAML", agent(`tools: ${"[".repeat(50_000)}`)],
    ["deep JSON", settings(`{"hooks": ${"[".repeat(200_000)}${"]".repeat(200_000)}}`)],
    [
      "many slow matchers",
      settings({
        hooks: {
          PreToolUse: Array.from({ length: 50 }, (_, n) => ({
            matcher: `((.*)*)*!${n}`,
            hooks: [{ type: "command", command: "exit 2" }],
          })),
        },
      }),
    ],
    [
      "many hooks",
      settings({
        hooks: {
          PreToolUse: Array.from({ length: 3000 }, (_, n) => ({
            matcher: "Bash",
            hooks: [{ type: "command", command: `exit 2 #${n}` }],
          })),
        },
      }),
    ],
    [
      "a long sed script",
      hook(`jq -r .prompt | sed 's/"//g; ${"s/a/b/g; ".repeat(40)}/^$/d' | grep -q x && exit 2`),
    ],
    ["a link to a device", { files: {}, links: { ".claude/agents/a.md": "/dev/zero" } }],
    ["a script that is a device", { ...hook(`${HOOKS}/h.sh`), links: { ".claude/hooks/h.sh": "/dev/zero" } }],
  ])(
    "%s gets a finding",
    async (_, spec) => {
      expect((await findingsIn(makeRepo(wiredIn("settings", spec)))).length).toBeGreaterThan(0);
    },
    20_000,
  );

  test("a pipe is never opened", async () => {
    const repo = makeRepo(
      withFiles(wiredIn("settings", hook(`${HOOKS}/h.sh`)), {
        ".claude/agents/a.md": agentText(),
        ".claude/hooks/x": "",
      }),
    );
    execFileSync("mkfifo", [repo.path(".claude/agents/b.md"), repo.path(".claude/hooks/h.sh")]);
    expect((await findingsIn(repo)).map(({ rule }) => rule)).toEqual(["agent-unreadable", "script-missing"]);
  });

  const pieces = {
    sh: [
      "$(",
      "if a; then ",
      "echo no; exit 2\n",
      "f() { f; }; f\n",
      "a=$a$a; $a/x\n",
      "jq .a\n",
      'a=(1 "${a[@]}" "${a[@]}")\n',
      'a="x $a $a"; echo $a\n',
      "trap a EXIT\n",
      `${HOOKS}/h.sh\n`,
      "a && ",
      "'",
      " ",
    ],
    py: [
      "(",
      "print(",
      "if a:\n print('no')\n exit(2)\n",
      "d = json.load(sys.stdin); d['a']\n",
      '"""',
      "{'a':",
      "def f(): exit(1)\nf()\n",
      "raise a\n",
      " ",
    ],
    js: [
      "{",
      "/[",
      "`${",
      "if (a) ",
      "a.",
      "console.log('no'); process.exit(2);\n",
      "x = () => ",
      "console.log('{\"decision\":\"block\"}'); console.log('hi');\n",
      "exec('",
    ],
  };
  test.each(Object.entries(pieces).flatMap(([language, list]) => list.map((piece) => [language, piece])))(
    "a %s script of nothing but %j is read to its end",
    async (language, piece) => {
      const repo = makeRepo(wiredIn("settings", { sh, py, js }[language](filled(piece))));
      await expect(findingsIn(repo)).resolves.toBeInstanceOf(Array);
    },
    20_000,
  );
});

test("any mix of code fragments is read without an exception, and every fact lies in the text", async () => {
  const fragment = fc.constantFrom(
    ..."( ) { } [ ] \" ' ` $ \\ : , = => . ; | && # / \n def if else try exit print echo jq return JSON.parse stdin 1 2 a <<E $( ${".split(
      " ",
    ),
    " ",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fragment, { maxLength: 40, size: "max" }),
      fc.constantFrom("shell", "python", "javascript", "typescript"),
      async (parts, language) => {
        const source = parts.join("");
        const { exits, prints } = await withParsers(() =>
          readCode(source, language, { place: () => ({ path: "", line: 1 }) }),
        );
        for (const { at } of [...exits, ...prints]) expect(at).toBeLessThan(source.length);
      },
    ),
    fuzz(2000, 400),
  );
});
