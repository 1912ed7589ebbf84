import { testRule } from "../rule-tester.ts";
import { agent } from "../tiny-repo.ts";

const guardOn = (matcher) =>
  `hooks:\n  PreToolUse:\n    - hooks: [{ type: command, command: exit 2 }]\n      matcher: ${matcher}`;
const info = { severity: "info" };

testRule("guard-bypass", {
  valid: [
    agent("disallowedTools: Bash, PowerShell"),
    agent("tools: Read\ndisallowedTools: Bash"),
    agent("tools: Read\npermissionMode: plan"),
    agent(`tools: Bash, Agent\n${guardOn("Bash|Agent")}`),
  ],
  invalid: [
    [agent("tools: Bash\npermissionMode: plan"), "does not stop a Bash write", { ...info, at: "a.md:5" }],
    [agent("permissionMode: bypassPermissions"), "is refused", info],
    [agent("tools: Agent(Explore)"), "can start any other", info],
    [agent("tools: Read\nmcpServers:\n  - db: { command: db }"), "`mcpServers`", info],
    [agent(`tools: Bash, Skill\n${guardOn("Bash")}`), "through Skill", info],
    [agent(`tools: Bash, Agent\n${guardOn("Bash")}`), "a fork"],
    [agent(`tools: Write, Agent(Explore)\n${guardOn("Write")}`), "guard on Write"],
    [agent(guardOn("Bash")), "a fork", info],
    [agent("disallowedTools: Bash"), "through PowerShell", info],
  ],
});
