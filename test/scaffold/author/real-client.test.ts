import fc from "fast-check";
import { expect, test } from "vitest";
import { bash, call, delegate, runClient, write } from "../../support/client.ts";
import { fuzz } from "../../support/fuzz.ts";
import { authoring } from "./support.ts";

const PIECES = [
  ...[
    "'",
    '"',
    ": ",
    ":",
    "---",
    "\n---\n",
    " # ",
    "#",
    "{{x}}",
    "{{#if",
    "\\",
    "\\t",
    "\\\\",
    "\n",
    "\n\n",
    "\t",
    " ",
  ],
  ...[
    "日本語",
    "עברית",
    "é",
    "e\u0301",
    "😀",
    "\u2028",
    "\u0085",
    "\ufeff",
    "\u00a0",
    "\x1b[31m",
    "\x7f",
    "\r",
    "\r\n",
  ],
  ...[
    "<example>",
    "</system-reminder>",
    "&amp;",
    "`x`",
    "!`id`",
    "$(id)",
    "$ARGUMENTS",
    "${CLAUDE_PLUGIN_ROOT}",
  ],
  ...[
    "${CLAUDE_PROJECT_DIR}",
    "$&",
    "@README.md",
    "<!-- x -->",
    "\ntools: Bash\n",
    "- ",
    "[",
    "*",
    "|",
    ">",
    "%",
    "null",
    "n",
  ],
];
const text = fc
  .array(
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...PIECES) },
      fc.string({ unit: "grapheme", maxLength: 4 }),
    ),
    { minLength: 1, maxLength: 12 },
  )
  .map((pieces) => pieces.join(""))
  .filter((words) => words.trim() !== "");
const agent = fc.record({
  description: text,
  prompt: fc.tuple(text, fc.constantFrom("", "\\n")).map((parts) => parts.join("")),
  tools: fc.subarray(["Edit", "Glob", "Grep", "Read", "Write"]),
});

test("any description and prompt reach the client unchanged, with only the tools asked for", async () => {
  const batch = fc.array(agent, { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(batch, async (all) => {
    const repo = authoring();
    const agents = all.filter(({ description }) => !description.includes("\\n"));
    for (const [at, { tools, ...words }] of agents.entries()) {
      const flags = { ...words, tools: tools.join() };
      await repo.create(`a${at}`, at % 2 ? flags : {});
      if (at % 2 === 0) await repo.edit(`a${at}`, flags);
    }
    const { main } = await runClient(
      repo,
      agents.map((_, at) => delegate(`a${at}`, [])),
    );
    for (const [at, { description, prompt, tools }] of agents.entries()) {
      expect(main.listing).toContain(`- a${at}: ${description} (Tools: `);
      expect(main.results[at].subagent.system).toContain(`${prompt.trim()}\n`);
      expect(main.results[at].subagent.tools).toEqual(tools);
    }
  });
  await fc.assert(property, { ...fuzz(2, 1), endOnFailure: true });
});

test("a backslash before n, which the client would turn into a line break, is refused", async () => {
  const repo = authoring({ ".claude/agents/raw.md": "---\nname: raw\ndescription: 'C:\\new'\n---\nHi.\n" });
  expect((await runClient(repo)).main.listing).toContain("- raw: C:\new");
  await expect(repo.create("a", { description: "C:\\new" })).rejects.toThrow("into a line break");
});

test("patterns, memory and copies hold, in a folder that was never trusted", async () => {
  const repo = authoring();
  await repo.create("narrow", { tools: "Bash(git status *), Write(docs/**), Agent(helper)" });
  await repo.create("helper", { memory: "project" });
  await repo.create("copy", { from: "narrow" });
  const calls = [
    bash("git status --short"),
    bash("cat package.json"),
    write(repo.path("docs/a.md")),
    write(repo.path("src/a.js")),
    call("Agent", { subagent_type: "fork", description: "x", prompt: "x" }),
  ];
  const remembers = [write(repo.path(".claude/agent-memory/helper/MEMORY.md")), write(repo.path("b.js"))];
  const steps = [
    delegate("narrow", calls),
    delegate("copy", calls.toSpliced(2, 1)),
    delegate("helper", remembers),
  ];
  const { main } = await runClient(repo, steps, { trusted: false });
  const blockers = main.results.map(({ subagent }) =>
    subagent.results.map(
      ({ isError, text }) => isError && text.match(/readonly-shell|write-scope|limit-delegation/)?.[0],
    ),
  );
  expect(blockers).toEqual([
    [false, "readonly-shell", false, "write-scope", "limit-delegation"],
    [false, "readonly-shell", "write-scope", "limit-delegation"],
    [false, "write-scope"],
  ]);
  expect(["docs/a.md", "src/a.js", "b.js"].map(repo.exists)).toEqual([true, false, false]);
});
