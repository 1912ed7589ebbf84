import fc from "fast-check";
import { expect, test } from "vitest";
import { dispatch } from "../../src/harness/dispatch.ts";
import { withHarness } from "../../src/harness/harness.ts";
import { call, runClient } from "../support/client.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch } from "../support/scratch.ts";

const one = (...values) => fc.constantFrom(...values);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

const SIMPLE = joined(
  one("", "", "", "", "A=1 ", "env A=1 ", "timeout 5 ", "nice -n 1 ", "command ", "xargs ", "! ", "time "),
  one("touch", "touch", "mkdir", "git tag", "echo", "./touch", "'touch'", "t\\ouch"),
  one(
    "",
    " made",
    " made",
    "  made now",
    " 'a b'",
    ' "made"',
    " -p made",
    " $A",
    ' "$HOME"',
    " *.txt",
    " {a,b}",
    " ~",
  ),
  one("", "", "", "", " > out", " 2>&1", " # made", " < /dev/null"),
).map((text) => text.replace(/ # made$/, " # made\n:"));
// `a | ! b` is left out, as bash refuses it.
const COMMAND = fc.oneof(
  SIMPLE,
  joined(SIMPLE, one(" && ", " || ", "; ", " | ", "\n", " & "), SIMPLE).filter((text) => !/ \| !/.test(text)),
  fc
    .tuple(
      one(
        "(X)",
        "{ X; }",
        "echo $(X)",
        'echo "at $(X)"',
        "A=$(X)",
        "cat <(X)",
        "if true; then X; fi",
        "for A in a; do X; done",
      ),
      SIMPLE,
    )
    .map(([frame, inner]) => frame.replace("X", () => inner)),
);
const COMMAND_RULE = joined(
  one("Bash("),
  one(
    "touch",
    "touch",
    "touch made",
    "mkdir",
    "git",
    "git tag",
    "echo",
    "*",
    "* made",
    "env",
    "tou",
    "timeout",
  ),
  one("", " *", " *", ":*", "*", " * now"),
  one(")"),
);

const PATH = joined(
  one("", "src/", "src/deep/", "lib/src/", ".hid/", "Src/"),
  one("a.ts", "a.test.ts", "b.js", ".env", "a b.ts"),
);
const PATH_RULE = joined(
  one("Write("),
  one("", "", "./", "/", "**/", "src/", "/src/", "./src/", "src/**/", "*/", "//**/"),
  one("*", "**", "*.ts", "a.ts", "?.js", "[ab].*", "*.{ts,js}", ".env", "src", "deep/"),
  one(")"),
);

const MATCHER = fc
  .array(
    one(
      "Bash",
      "Write",
      "Wri",
      "bash",
      "Edit",
      "|",
      "|",
      ",",
      " ",
      ".*",
      "*",
      "^",
      "$",
      "(",
      ")",
      "-",
      "?",
      "\\b",
    ),
    {
      minLength: 1,
      maxLength: 4,
    },
  )
  .map((parts) => parts.join(""));

const BATCH = fc.record({
  wirings: fc.array(
    fc.oneof(
      fc.record({ rule: COMMAND_RULE }),
      fc.record({ rule: PATH_RULE }),
      fc.record({ matcher: MATCHER }),
    ),
    { minLength: 45, maxLength: 45 },
  ),
  calls: fc.array(
    fc.oneof(
      { arbitrary: COMMAND.map((command) => call("Bash", { command })), weight: 2 },
      PATH.map((file_path) => call("Write", { file_path, content: "x" })),
    ),
    { minLength: 12, maxLength: 12 },
  ),
});

// One session tries every wiring on every call. A last hook blocks them all, so none is run.
test.for(fc.sample(BATCH, { ...fuzz(40, 20), numRuns: Math.ceil(fuzz(40, 20).numRuns / 20) }))(
  "the harness fires the hooks that the client fires (%#)",
  async ({ wirings, calls }) => {
    const groups = wirings.map(({ matcher, rule }, index) => ({
      matcher,
      hooks: [{ type: "command", if: rule, command: `echo fired ${index} >&2` }],
    }));
    const hooks = { PreToolUse: [...groups, { hooks: [{ type: "command", command: "exit 2" }] }] };
    const repo = scratch({ ".claude/settings.json": JSON.stringify({ hooks }) });
    for (const { input } of calls) input.file_path &&= repo.path(input.file_path);
    const firedIn = (outputs) => outputs.flatMap((text) => wirings[/^fired (\d+)/.exec(text)?.[1]] ?? []);

    const { events, main } = await runClient(repo, calls, { args: ["--include-hook-events"] });
    expect(main.results.map(({ isError }) => isError)).toEqual(calls.map(() => true));
    const ends = events.flatMap(({ type }, index) => (type === "user" ? index : []));
    const disagreements = [];
    await withHarness({ dir: repo.project }, async (harness) => {
      for (const [index, { name: tool, input }] of calls.entries()) {
        const client = firedIn(events.slice(ends[index - 1] ?? 0, ends[index]).map(({ stderr }) => stderr));
        const ours = firedIn((await dispatch(harness, { tool, input })).hooks.map(({ stderr }) => stderr));
        for (const wiring of wirings.filter((each) => client.includes(each) !== ours.includes(each))) {
          disagreements.push(
            `${JSON.stringify([input, wiring])} fires in the client: ${client.includes(wiring)}`,
          );
        }
      }
    });
    expect(disagreements).toEqual([]);
  },
);
