import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("tools-key-ignored", {
  valid: [agent("tools: Read\ndisallowedTools: Bash")],
  invalid: [
    [agent("allowed-tools: Read"), "inherits every tool", { at: "a.md:4" }],
    [agent("allowedTools: [Read]"), "`allowedTools`"],
    [agent("Tools: Read"), "`Tools`", { fixed: "tools: Read" }],
    [agent("disallowed-tools: Bash"), "keeps the tools", { fixed: "disallowedTools: Bash" }],
    [agent("tools: Read\nallowed_tools: Read"), "only `tools` counts", { severity: "warning" }],
  ],
});
