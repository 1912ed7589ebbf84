import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

testRule("guard-bypass", {
  valid: [agent("tools: Read\npermissionMode: plan")],
  invalid: [
    [agent("tools: Bash\npermissionMode: plan"), "does not stop a Bash write", { at: "a.md:5" }],
    [agent("permissionMode: bypassPermissions"), "is refused"],
    [agent("tools: Agent(Explore)"), "can start any other"],
    [agent("tools: Read\nmcpServers:\n  - db: { command: db }"), "`mcpServers`"],
    [
      agent(
        "tools: Bash, Skill\nhooks:\n  PreToolUse:\n    - hooks: [{ type: command, command: exit 2 }]\n      matcher: Bash",
      ),
      "through Skill",
    ],
  ],
});
