import { dirname } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAgent } from "../../src/client/agent-file.ts";
import { fuzz } from "../support/fuzz.ts";
import { convert, guardOn, kitGuard, repoWith } from "./support.ts";

const PIECES = [
  '"""',
  "'''",
  "---",
  "\n---\n",
  "\n",
  "\r\n",
  "\\",
  '"',
  "'",
  ": ",
  " #",
  "\t",
  "\0",
  "\x7f",
  "\u0085",
  "\u2028",
  "{{x}}",
  "$&",
  "\ntools: '*'\n",
  '\nsandbox_mode = "x"\n',
  "../",
  "yes",
  "2024-01-01",
  "日本",
  "😀",
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "grapheme" })), { minLength: 1 })
  .map((pieces) => pieces.join(""))
  .filter((value) => value.trim() !== "");

describe.each(["codex", "gemini", "opencode", "copilot", "cursor", "json", "plugin"])("%s", (to) => {
  test("any name, description and prompt stay text, inside the folder", async () => {
    const repo = repoWith({});
    const run = (name, description, prompt) =>
      convert(repo, to, {
        agentsJson: JSON.stringify({ [`x${name}`]: { description, prompt, tools: ["Read"] } }),
      });
    const plain = await run("", "d", "p");
    const words = ["name", "description", "prompt", "developer_instructions"];
    const rest = (fields) => Object.entries(fields).filter(([key]) => !words.includes(key));
    await fc.assert(
      fc.asyncProperty(text, text, text, async (name, description, prompt) => {
        fc.pre(!/\$\{\w+\}/.test(prompt));
        const { fields, files } = await run(name, description, prompt);
        expect(fields.description).toBe(description);
        expect((fields.prompt ?? fields.developer_instructions).trim()).toBe(prompt.trim());
        expect(rest(fields)).toEqual(rest(plain.fields));
        expect(dirname(files.at(-1).path)).toBe(dirname(plain.files.at(-1).path));
        if (to !== "plugin") return;
        const loaded = await parseAgent(files.at(-1).text, { file: "a.md", source: "project" });
        expect([loaded.grant.tools, loaded.prompt()]).toEqual([["Read"], prompt.trim()]);
      }),
      fuzz(100),
    );
  });
});

const FREE = "Read, Write, Edit, Bash";

test.each([
  [{}, [], undefined],
  [{ tools: FREE }, [], undefined],
  [{ tools: "Read, Bash" }, ["edits to any file"], "read-only"],
  [{ tools: "Read" }, ["an unguarded shell", "edits to any file"], "read-only"],
  [{ tools: "Read, Write" }, ["an unguarded shell"], undefined],
  [{ tools: FREE, hooks: guardOn("Bash") }, ["an unguarded shell"], undefined],
  [{ tools: FREE, hooks: guardOn("Write") }, ["edits to any file"], undefined],
  [{ tools: `${FREE}, Agent(b)` }, ["free use of Agent"], undefined],
  [{ disallowedTools: "WebSearch" }, ["free use of WebSearch"], undefined],
  [{ tools: "Write" }, ["the session's web and MCP tools"], undefined],
])("codex: %j gains %j", async (given, gains, sandbox) => {
  const result = await convert(repoWith(given), "codex");
  expect([result.gains, result.fields.sandbox_mode]).toEqual([gains, sandbox]);
});

test.each([
  [{}, false, []],
  [{ tools: FREE }, false, []],
  [{ tools: "Read, Bash" }, true, []],
  [{ tools: "Read, Write" }, true, []],
  [{ tools: FREE, hooks: guardOn("Edit") }, true, []],
  [{ disallowedTools: "mcp__db__drop" }, true, []],
  [{ tools: "Read", memory: "project" }, true, []],
  [{ tools: [] }, true, ["reading files"]],
  [{ tools: "Read", hooks: guardOn("Read") }, true, ["free use of Read"]],
  [{ disallowedTools: "WebFetch" }, true, ["free use of WebFetch"]],
])("cursor: %j is readonly: %s", async (given, readonly, gains) => {
  const result = await convert(repoWith(given), "cursor");
  expect([result.fields.readonly, result.gains]).toEqual([readonly, gains]);
});

test.each([
  [{ tools: "Read, Grep, Glob, WebFetch, WebSearch" }, ["read", "search", "web"]],
  [{ tools: "Grep, WebFetch" }, ["grep", "web_fetch"]],
  [{ tools: "Write, Edit", hooks: guardOn("Write") }, []],
  [{ tools: "Edit", disallowedTools: "Write" }, []],
  [{ tools: "Task" }, ["agent"]],
  [{ tools: "Agent(b)" }, []],
  [{ tools: "mcp__db__*, mcp__gh__get" }, ["db/*", "gh/get"]],
])("copilot: %j gets %j", async (given, tools) => {
  expect((await convert(repoWith(given), "copilot")).fields.tools.toSorted()).toEqual(tools);
});

test.each(["copilot", "opencode", "json", "plugin"])(
  "%s: starting agents is no way round the session's guard",
  async (to) => {
    const repo = repoWith(
      { tools: "Read, Agent" },
      { ".claude/settings.json": JSON.stringify({ hooks: guardOn("Bash") }) },
    );
    const { fields, lost } = await convert(repo, to);
    expect(lost).toContain("Agent");
    expect(JSON.stringify(fields.tools ?? fields.permission)).not.toMatch(/agent|task/i);
  },
);

describe("opencode", () => {
  const scoped = (policy, fields = {}) =>
    repoWith(
      { tools: "Write, Edit", hooks: kitGuard("write-scope", "Write|Edit"), ...fields },
      {
        ".claude/hooks/write-scope.cjs": "",
        ".claude/hooks/write-scope.policy.json": JSON.stringify({ agents: { a: policy } }),
      },
    );

  test("approves in advance nothing that Claude Code would ask about", async () => {
    const { fields } = await convert(repoWith({ tools: "Edit, Bash, WebFetch, mcp__db" }), "opencode");
    expect(fields.permission).toEqual({
      "*": "deny",
      edit: "ask",
      bash: "ask",
      webfetch: "ask",
      "db_*": "ask",
    });
  });

  test("a glob that it cannot express is left out and listed", async () => {
    const { fields, lost } = await convert(scoped({ allow: ["docs/**", "v[12]/**"] }), "opencode");
    expect(
      Object.keys(fields.permission.edit).filter((key) => fields.permission.edit[key] === "ask"),
    ).toEqual(["docs/*"]);
    expect(lost).toContain("v[12]/**");
  });

  test.each([
    ["a deny glob that it cannot express", { allow: ["**"], deny: ["v[12]"] }, {}],
    ["an empty scope", {}, {}],
    ["a second limit", { allow: ["**"] }, { isolation: "worktree" }],
  ])("%s takes edits away", async (_, policy, fields) => {
    expect((await convert(scoped(policy, fields), "opencode")).fields.permission.edit).toBe("deny");
  });

  test("a broken policy is named", async () => {
    await expect(convert(scoped({ alow: [] }), "opencode")).rejects.toThrow(
      /write-scope\.policy\.json: .*alow/,
    );
  });
});
