import { testRule } from "../rule-tester.ts";
import { js, py, reading, sh } from "../tiny-repo.ts";

const after = { event: "PostToolUse" };

testRule("advice-unseen", {
  valid: [
    reading("file_path").js(
      'const notes = [];\nif (!hasTool()) notes.push("eslint not found.", "Please set it up.");\nconsole.log(notes.join(" "));',
      after,
    ),
    sh('echo "Formatted $file"', after),
    sh('echo "Remember to run the tests" >&2\nexit 2', after),
    sh('echo "Remember to run the tests"', { event: "SessionStart" }),
    sh('command -v ruff || { echo "Please set up ruff" >&2; exit 0; }', after),
    py(
      'for issue in find():\n    print(f"Please fix {issue}", file=sys.stderr)\nif find():\n    sys.exit(2)',
      after,
    ),
  ],
  invalid: [
    [
      reading("file_path").js(
        'const notes = [];\nif (v) notes.push("Please add a story.");\nif (!hasTool()) notes.push("eslint not found.");\nconsole.log(notes.join(" "));',
        after,
      ),
      "Please add",
    ],
    [
      reading("file_path").py(
        'def tips():\n    yield from (tip for end, tip in [(".tsx", "Please add a story.")] if v.endswith(end))\nprint(" ".join(tips()))',
        after,
      ),
      "Please add",
    ],
    [
      reading("file_path").js(
        'function* tips() { if (v) yield* ["Please add a story."]; }\nconsole.log([...tips()].join(" "));',
        after,
      ),
      "Please add",
    ],
    [
      reading("file_path").js(
        'const notes = [];\nif (v) notes.push("Please add a story.");\nconsole.log(notes.join("\\n"));',
        { event: "PostToolUse" },
      ),
      "Please add",
    ],
    [
      reading("file_path").py('tip = {".tf": "Please format it."}.get(v[-3:])\nif tip:\n    print(tip)', {
        event: "PostToolUse",
      }),
      "Please format",
    ],
    [
      py('def note(text):\n    print(text)\nnote("Schema changed. Run make generate.")', after),
      "additionalContext",
    ],
    [js('if (old) console.error("Prefer rg to grep.");'), "stderr"],
    [sh('echo "Remember the style guide" >&2', { event: "UserPromptSubmit" }), "on stdout"],
    [
      reading("file_path").py(
        'if v.endswith(".proto"):\n    print("The generated clients are now stale.")',
        after,
      ),
      "stale",
    ],
    [sh('printf \'%s\\n\' "Found a debugger call." "Remove it first." >&2', after), "never reaches"],
  ],
});
