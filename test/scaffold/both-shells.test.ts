import { expect, test } from "vitest";
import { bothShells, matchersIn, matchingBothShells } from "../../src/scaffold/both-shells.ts";
import { mergeAgent } from "../../src/scaffold/merge/agent.ts";
import { scratch, storedRepo } from "../support/scratch.ts";

const on = (matcher, command = "./guard") => ({
  PreToolUse: [{ matcher, hooks: [{ type: "command", command }] }],
});

test.each([
  [{ tools: ["Bash", "Read"] }, undefined, { tools: ["Bash", "PowerShell", "Read"] }],
  [{ tools: ["Read"] }, undefined, { tools: ["Read"] }],
  [{ tools: ["Bash"] }, on("Bash"), { tools: ["Bash"] }],
  [{ tools: ["Bash"] }, on("^Ba.h$"), { tools: ["Bash"] }],
  [{ tools: ["Bash"] }, on("Bash", "./guard --skip PowerShell"), { tools: ["Bash"] }],
  [{ tools: ["Bash"] }, on("Edit", "./not-for-Bash"), { tools: ["Bash", "PowerShell"] }],
  [{ disallowedTools: ["Bash"] }, undefined, { disallowedTools: ["Bash", "PowerShell"] }],
  [{ tools: ["Bash"], disallowedTools: ["PowerShell"] }, undefined, undefined],
  [{ tools: ["PowerShell"], disallowedTools: ["Bash"] }, undefined, undefined],
])("PowerShell follows Bash in %j", (lists, hooks, expected) => {
  expect(bothShells(lists, matchersIn(hooks))).toEqual(expected ?? lists);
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

/** The stored repo, with its custom hook made for Bash alone, and then set by hand to `matcher`. */
function withBashHook(matcher) {
  const repo = storedRepo("stored-format-1");
  const [agent, lock] = [".claude/agents/historian.md", ".claude/create-agent.lock.json"];
  const stored = JSON.parse(repo.read(lock));
  const mine = stored.items.find(({ name }) => name.startsWith("mine"));
  mine.answers.custom.matcher = mine.hooks[0].matcher = "Bash";
  repo.write(lock, JSON.stringify(stored));
  for (const file of [agent, ".claude/settings.json"]) {
    const before = repo.read(file);
    repo.write(file, before.replace(/Bash\|Monitor\|PowerShell(?=((?!matcher).)*mine\.cjs)/gs, matcher));
    expect(repo.read(file)).not.toBe(before);
  }
  return repo;
}

test("an upgraded agent gets PowerShell when its custom hook does, and comes out without --force", async () => {
  const repo = withBashHook("Bash");
  await repo.cli(["update"]);
  expect(repo.read(".claude/agents/historian.md")).toContain("tools: Bash, PowerShell\n");
  expect(repo.read(".claude/hooks/agents/historian/mine.json")).toContain('"Bash|PowerShell"');
  expect((await repo.cli(["remove", "ship", "historian"])).stderr).toBe("");
});

test("it gets none while a matcher that the user set sees only Bash", async () => {
  const repo = withBashHook("Bash|Edit");
  await repo.cli(["update"]);
  expect(repo.read(".claude/agents/historian.md")).toContain("tools: Bash\n");
});

test("nor while a hook that the user wrote into its frontmatter does", async () => {
  const [repo, file] = [withBashHook("Bash"), ".claude/agents/historian.md"];
  const own = "    - matcher: Bash\n      hooks: [{ type: command, command: ./guard }]\n";
  repo.write(file, repo.read(file).replace("  PreToolUse:\n", `$&${own}`));
  await repo.cli(["update"]);
  expect(repo.read(file)).toContain("tools: Bash\n");
  expect(repo.read(file)).toContain(own);
});

test("edit gives no PowerShell to an agent whose attached hook sees only Bash", async () => {
  const repo = scratch({});
  await repo.cli(["new", "historian", "--description", "Use always.", "--tools", "Read"]);
  await repo.cli(["hook", "mine", "--new", "--agent", "historian"]);
  const file = ".claude/hooks/agents/historian/mine.json";
  repo.write(file, JSON.stringify({ ...JSON.parse(repo.read(file)), matcher: "Bash" }));
  for (const command of [["edit", "historian", "--tools", "Read, Bash"], ["update"]]) {
    await repo.cli(command);
    expect(repo.read(".claude/agents/historian.md")).toContain("tools: Read, Bash\n");
  }
});
