import { expect, test } from "vitest";
import { bothShells, matchingBothShells } from "../../src/scaffold/both-shells.ts";
import { mergeAgent } from "../../src/scaffold/merge/agent.ts";
import { scratch } from "../support/scratch.ts";

const onBash = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./guard" }] }] };

test.each([
  [{ tools: ["Bash", "Read"] }, undefined, { tools: ["Bash", "PowerShell", "Read"] }],
  [{ tools: ["Read"] }, undefined, { tools: ["Read"] }],
  [{ tools: ["Bash"] }, onBash, { tools: ["Bash"] }],
  [{ disallowedTools: ["Bash"] }, undefined, { disallowedTools: ["Bash", "PowerShell"] }],
  [{ tools: ["Bash"], disallowedTools: ["PowerShell"] }, undefined, undefined],
  [{ tools: ["PowerShell"], disallowedTools: ["Bash"] }, undefined, undefined],
])("PowerShell follows Bash in %j", (lists, hooks, expected) => {
  expect(bothShells(lists, hooks)).toEqual(expected ?? lists);
});

const agent = (fields) => `---\nname: a\n${fields}\n---\nReview.\n`;

test.each([
  ["tools: Read, Bash", "tools: Read, Bash, PowerShell"],
  ["tools: Bash, WebFetch # no Read", "tools: Bash, PowerShell, WebFetch # no Read"],
  ['tools: ["Read", "Bash"]', 'tools: ["Read", "Bash", "PowerShell"]'],
  ['tools: "Read, Bash"', 'tools: "Read, Bash, PowerShell"'],
  ["tools:\n  - Bash\n  - Read", "tools:\n  - Bash\n  - PowerShell\n  - Read"],
  ["tools: Read # no Bash"],
  ["tools: Read, Bash\ndisallowedTools: Bash"],
  ["tools: Read, Bash\nhooks:\n  PreToolUse:\n    - matcher: Bash"],
])("an update keeps the user's %j", (yours, expected = yours) => {
  const merged = mergeAgent(agent("tools: Read, Bash"), agent(yours), agent("tools: Read, Bash, PowerShell"));
  expect(merged).toEqual({ live: agent(expected) });
});

test("new and edit give both shells, or neither", async () => {
  const repo = scratch({});
  const toolsOf = (name) => repo.read(`.claude/agents/${name}.md`).match(/^\w*tools: .*/gim);
  await repo.cli(["new", "historian", "--description", "Use always.", "--tools", "Read, Bash(git log *)"]);
  expect(toolsOf("historian")).toEqual(["tools: Read, Bash, PowerShell"]);
  await repo.cli(["edit", "historian", "--disallowed-tools", "Bash"]);
  expect(toolsOf("historian")).toContain("disallowedTools: Bash, PowerShell");
});

test.each([
  ["Write|Bash", "Write|Bash|PowerShell"],
  ["^Bash$", "^Bash$|PowerShell"],
  ["Bash|PowerShell"],
  ["Write"],
  ["*"],
])("the matcher %s sees both shells or neither", (matcher, expected = matcher) => {
  expect(matchingBothShells(matcher)).toBe(expected);
});

test("a new hook on Bash stops the same call in PowerShell", async () => {
  const repo = scratch({});
  await repo.cli(["hook", "mine", "--new", "--matcher", "Bash"]);
  const { stdout } = await repo.cli(["try", "--tool", "PowerShell", "--", "cat DO-NOT-TOUCH"]);
  expect(stdout).toContain("block: the call does not run");
});
