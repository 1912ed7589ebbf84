import { expect, test } from "vitest";
import { parseAgent } from "../../../src/client/agent-file.ts";
import { wiringCommand } from "../../../src/client/wiring.ts";
import { frontmatterEditor } from "../../../src/scaffold/edit/frontmatter-hooks.ts";
import { rewire } from "../../../src/scaffold/edit/hook-editor.ts";

const scripts = new Set(["a.cjs", "b.cjs"]);
const handler = (script, event, agents) => ({
  script,
  event,
  timeout: 10,
  command: wiringCommand({ script, runner: "node", scope: "project", agents, guard: true }),
});
const wanted = (...agents) => [handler("a.cjs", "PreToolUse", agents), handler("b.cjs", "Stop", agents)];
const agentFile = (extra) => `---\nname: mine\ndescription: Reviews: code\n${extra}---\nPrompt\n---\nmore`;
const strictFile = (extra) => agentFile(extra).replace("Reviews: code", "Reviews code");
const commandsOf = async (text) =>
  (await parseAgent(text, { file: "mine.md", source: "project" })).hooks
    .map(({ handler }) => handler.command)
    .sort();

const OWN = {
  none: "",
  "a closing comment": "tools: Read\n# the end\n",
  indented:
    "hooks:\n    PreToolUse:\n        -   matcher: Bash # shell\n            hooks:\n                - type: command\n                  command: own\n\n# model\nmodel: opus\n",
  flush:
    "hooks:\n  PreToolUse:\n  - hooks:\n    - type: command\n      command: |-\n        own\ntools: Read\n",
  "flow groups": "hooks:\n  Stop:\n    - { hooks: [{ type: command, command: own }] }\n",
};

test.each(Object.entries(OWN))("wiring and unwiring gives back every byte: %s", async (_, extra) => {
  for (const original of [agentFile(extra), `\uFEFF${agentFile(extra).replaceAll("\n", "\r\n")}`]) {
    const wired = rewire(frontmatterEditor, original, scripts, wanted("mine"));
    const widened = rewire(frontmatterEditor, wired, scripts, wanted("mine", "a---b"));
    const expected = [
      ...(await commandsOf(original)),
      ...wanted("mine", "a---b").map(({ command }) => command),
    ];
    expect(await commandsOf(widened)).toEqual(expected.sort());
    expect(rewire(frontmatterEditor, widened, scripts, [])).toBe(original);
  }
});

test.each([
  "hooks:\n",
  "hooks: {}\n",
  "hooks:\n  Stop: []\n",
  "hooks: { Stop: [{ hooks: [{ type: command, command: own }] }] }\n",
])("hooks written as %j keep their meaning", async (extra) => {
  const wired = rewire(frontmatterEditor, strictFile(extra), scripts, wanted("mine"));
  expect(await commandsOf(wired)).toHaveLength(extra.includes("own") ? 3 : 2);
  expect(await commandsOf(rewire(frontmatterEditor, wired, scripts, []))).toEqual(
    await commandsOf(strictFile(extra)),
  );
});
