import { testRule } from "../rule-tester.ts";
import { hook } from "../tiny-repo.ts";

const matching = (matcher, event) => hook("true", { matcher, event });

testRule("matcher-never-fires", {
  valid: [
    ...[
      "",
      "*",
      ".*",
      "Edit, Write",
      "Edit|MultiEdit|Write",
      "Task",
      "^Bash$",
      "Bash(.*)",
      "Notebook.*",
      "mcp__db__query",
      "mcp__db__.*",
      "mcp__.*__write.*",
      "Bash|mcp__db__*",
      ".*_issue",
      "(Edit|Write)",
    ].map((matcher) => matching(matcher)),
    matching("startup|resume", "SessionStart"),
    matching("permission_prompt", "Notification"),
  ],
  invalid: [
    [matching("mcp__my_db"), "`mcp__my_db__.*`"],
    [matching("Edit|mcp__db__"), "`mcp__db__.*`"],
    [matching("^mcp__db$"), "MCP server"],
    [matching("bash"), "`Bash`"],
    [matching("Edit|write"), "`Write`"],
    [matching("Edit Write"), "a space separates nothing"],
    [matching("MultiEdit"), "`Edit`"],
    [matching("Bash(git push:*)"), "tool name alone"],
    [matching("Bash(*)"), "permission-rule syntax"],
    [matching("Read|Edit(*.ts)"), "`Edit(*.ts)`"],
    [matching("Write:src/.*"), "`Write`"],
    [matching("*.py"), "not a valid"],
    [matching("(?i)bash"), "not a valid"],
    [matching(".*\\.ts$"), "never sees a path"],
    [matching(" "), "blank"],
    [matching("Deploy"), "`Deploy`", { severity: "warning" }],
    [matching("start", "SessionStart"), "startup"],
    [matching("Bash", "UserPromptSubmit"), "runs every time", { severity: "info" }],
  ],
});
