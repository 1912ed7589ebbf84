import { expect, test } from "vitest";
import { fitPrompt } from "../../src/export/fit-prompt.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { catalogRepo, readBack } from "./support.ts";

function fitted(prompt, ...lacked) {
  const tools = new Map(["Read", "Bash", "Edit", "WebFetch"].map((tool) => [tool, []]));
  const original = { prompt, tools, agent: { fields: {}, grant: {} } };
  return fitPrompt(original, { lost: lacked.map((field) => ({ field })) }).prompt;
}

const PROMPT = `Check the change. Run \`npm test\`. Never run \`git push\` or read .env. Flag \`rm -r\` in the shell scripts.

## Steps

1. See \`git diff main...HEAD\`.
   - Staged files too.
2. Read \`src/a.ts\`, e.g. its \`export const\` lines.
3. Fetch the changelog.

## Checks

\`\`\`sh
make check
\`\`\`

## Report

\`\`\`json
{ "run": true }
\`\`\``;

test("a prompt is left as it is for an agent that has its tools", () => expect(fitted(PROMPT)).toBe(PROMPT));

test("what asks for a shell goes, with its sub-items and an emptied heading, and a ban stays", () => {
  const [job, closing] = fitted(PROMPT, "Bash").split("\n\n## Your tools here\n\n");
  expect(
    job,
  ).toBe(`Check the change. Never run \`git push\` or read .env. Flag \`rm -r\` in the shell scripts.

## Steps

1. Read \`src/a.ts\`, e.g. its \`export const\` lines.
2. Fetch the changelog.

## Report

\`\`\`json
{ "run": true }
\`\`\``);
  expect(closing).toMatch(/^You cannot run commands here/);
});

test("a sentence goes whole, however it is wrapped", () => {
  const words = (text) => text.replace(/\s+/g, " ");
  const prompt =
    "Look closely. Then see `git diff HEAD` for the change.\n\n- Run the tests first. Say what failed.";
  const wrapped = prompt.replace(/(?<!-) /g, "\n  ");
  expect(words(fitted(wrapped, "Bash"))).toMatch(/^Look closely. - Say what failed. ## Your tools here/);
});

test("each missing tool gets its own advice", () => {
  const text = fitted(PROMPT, "Edit", "WebFetch");
  expect(text).toMatch(/npm test[\s\S]*cannot change files here[\s\S]*cannot reach the web here/);
  expect(text).not.toContain("Fetch the changelog");
});

test("no agent of the catalog is told to run anything where it has no shell", async () => {
  const repo = await catalogRepo();
  const { agents } = await repo.json(["export", "--to", "gemini"]);
  expect(agents).toHaveLength(CATALOG.length);
  for (const { name, exportedAs } of agents) {
    const { prompt, tools } = readBack(repo.read(`.gemini/agents/${exportedAs}.md`));
    expect(tools).not.toContain("run_shell_command");
    if (name !== "planner")
      expect(prompt, name).not.toMatch(/`(git|npm|psql|sqlite3) |\. Run |Your shell|your memory/);
    expect(prompt, name).toContain("## Report");
  }
});
