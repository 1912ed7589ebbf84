import { testRule } from "../rule-tester.ts";
import { agent, hooksOf, settings, withFiles } from "../tiny-repo.ts";

const readOnly = { description: "A read-only reviewer." };
const guard = "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: exit 2 }]";

testRule("read-only-can-write", {
  valid: [
    agent("tools: Edit", { description: "Updates docs without modifying code." }),

    ...[
      "Creates read-only API endpoints.",
      "Adds readonly modifiers.",
      "Writes tests. Never edits code under src.",
      "Refactors without changing the code's behaviour.",
    ].map((description) => agent("tools: Edit", { description })),

    agent("tools: Read, Grep", readOnly),
    agent(`tools: Read, Bash\n${guard}`, readOnly),
    agent("tools: Read, Bash", { description: "Sets up read-only replicas." }),
    agent("tools: Read, Edit", { prompt: "Start in read-only mode, then edit." }),
  ],
  invalid: [
    ...["Never writes or edits files.", "Reviews without making changes.", "Must not modify files."].map(
      (description) => [agent("tools: Bash", { description }), "The description says"],
    ),

    [agent("tools: Bash", { description: "Reviews a diff, and changes nothing." }), "The description says"],

    [
      withFiles(
        agent("tools: Bash", readOnly),
        settings({ hooks: hooksOf({ command: "grep -q publish && exit 2 # banned" }) }).files,
      ),
      "no guard",
    ],

    [agent("tools: Read, Bash", readOnly), "Bash with no guard", { at: "a.md:4" }],
    [agent("tools: Read\nmemory: project", readOnly), "`memory` adds Write and Edit", { at: "a.md:5" }],
    [agent("tools: Read, PowerShell", readOnly), "PowerShell with no guard"],
    [agent("", readOnly), "no `tools` list"],
    [agent("tools: Bash", { name: "analyst", prompt: "You are a read-only analyst." }), "The prompt says"],
    [agent("tools: Bash", { description: "Reviews code and never modifies files." }), "The description says"],
    [agent("disallowedTools: Write, Edit"), "NotebookEdit", { severity: "info" }],
  ],
});
