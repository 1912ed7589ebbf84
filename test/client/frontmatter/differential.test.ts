// Agent files through our loader and the real client, side by side.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSetup } from "../../../src/client/load.ts";
import { delegate, runClient } from "../../support/client.ts";
import { fuzz } from "../../support/fuzz.ts";
import { SHARED, scratch } from "../../support/scratch.ts";
import { LOADING } from "../loading-rows.ts";
import { mutatedFiles } from "../mutate.ts";

/** One character, so that no edit can split it. It becomes a name that tells the files apart. */
const NAME = "\u4e00";
const STARTED_AT_ONCE = 40;

/** Every file is compared on loading, name and description; the first `started` that load, on prompt and tools too. */
async function expectAgreement(texts, started) {
  const id = (index) => `n${index}x`;
  const files = texts.map((text, index) => [
    `.claude/agents/${id(index)}.md`,
    text.replaceAll(NAME, id(index)),
  ]);
  const repo = scratch(Object.fromEntries(files));
  const { agents } = await loadSetup({ dir: repo.project, env: repo.env });
  const ours = agents.filter(({ source, active }) => source === "project" && active);
  const { main, agents: names } = await runClient(repo);
  const textOf = (name) => files[name.match(/n(\d+)x/)?.[1]]?.[1] ?? name;
  const ourNames = agents.filter(({ active }) => active).map(({ name }) => name);
  expect(names.filter((name) => !ourNames.includes(name)).map(textOf), "only the client loads").toEqual([]);
  expect(ourNames.filter((name) => !names.includes(name)).map(textOf), "only we load").toEqual([]);
  const isListed = ({ name, description }) => main.text.includes(`\n- ${name}: ${description} (Tools: `);
  expect(
    ours.filter((agent) => !isListed(agent)).map(({ name }) => textOf(name)),
    "descriptions differ",
  ).toEqual([]);

  const toStart = ours
    .filter(({ grant, name }) => (grant.all || grant.mcp.length === 0) && /n\d+x/.test(name))
    .slice(0, started);
  while (toStart.length > 0) {
    const batch = toStart.splice(0, STARTED_AT_ONCE);
    const { main } = await runClient(
      repo,
      batch.map(({ name }) => delegate(name, [], { background: true })),
    );
    for (const [index, { name, grant, prompt }] of batch.entries()) {
      const { subagent } = main.results[index];
      expect(subagent?.tools, textOf(name)).toEqual(grant.refusesToStart ? undefined : grant.tools);
      if (subagent && prompt()) expect(subagent.system, textOf(name)).toContain(`\n${prompt()}\n\n`);
    }
  }
}

const mutations = (samples, numRuns) =>
  fc.sample(
    mutatedFiles(samples.map((text) => text.replace(/^name: [\w.-]+/m, `name: ${NAME}`))),
    fuzz(numRuns),
  );

test("edits of the recorded files", async () => {
  const count = fuzz(1000, 300).numRuns;
  await expectAgreement(
    mutations(
      LOADING.map((row) => row.content),
      count,
    ),
    count / 25,
  );
});

test.skipIf(!SHARED)("edits of other people's agents", async () => {
  const field = join(SHARED, "field");
  const samples = readdirSync(field, { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => readFileSync(join(field, file), "utf8"));
  const count = fuzz(400, 200).numRuns;
  await expectAgreement(mutations(samples, count), count / 20);
});

const file = (yaml) => `---\nname: ${NAME}\n${yaml}\n---\nBody\n`;

test("where the client's YAML is its own", async () => {
  const values = [
    ...[
      ",a",
      "[a] b [c]",
      "[a] # c",
      '"a" # c',
      '"a" b: c',
      "a # c",
      "{a} b",
      "{a",
      "*a b",
      "**a** b",
      "&a b",
      "!a b: c",
    ],
    ...[
      "|\n  a",
      "|\n\ta\n\tb",
      "|\n  a\n\t",
      '"\\ud83d"',
      "a\0b",
      "a\rb",
      "a\nx: &a [*a]",
      "a\nx: [*]",
      "a\nx\n : y",
    ],
    ...['"a\n  b\n\n  c"', "'a\n  b'", '"a\\\n  b"', "a\n  b", '"a\r\n  b\n\r\n  c"'],
    ...["a #b\nx: y\n\t", "a #b\nx: 'y'\n\t", `a\n${"k".repeat(1100)}: v`],
  ];
  const texts = values.flatMap((value) => [
    file(`description: ${value}`),
    file(`description: ${value}\nz: a: b`),
  ]);
  await expectAgreement([...texts, ...texts.map((text) => text.replaceAll("\n", "\r\n"))], 0);
});

test("malformed and misplaced hooks", async () => {
  const group = "{matcher: Bash, hooks: [{type: command, command: x}]}";
  const values = [
    ...[
      group,
      `[${group}]`,
      `{a: [${group}]}`,
      `{Stop: [${group}]}`,
      "{matcher: a, hooks: {}}",
      "false",
      "x",
      "[]",
    ],
    ...[
      "{PreToolUse: null}",
      "{PreSkillShellCommand: [x]}",
      "{a: {b: {c: {PreToolUse: x}}}}",
      "{a: {b: {c: {d: {PreToolUse: x}}}}}",
    ],
    ...["timeout: 0", "onFailure: continue", "onFailure: deny", "args: x", "other: 1"].map(
      (option) => `[{hooks: [{type: command, command: x, ${option}}]}]`,
    ),
  ];
  const places = [
    "x: _",
    "metadata: _",
    "Stop: _",
    "hooks: _",
    "hooks: {x: _}",
    "hooks: {Stop: _}",
    "hooks: {PreToolUse: _}",
  ];
  await expectAgreement(
    places.flatMap((place) => values.map((value) => file(`description: d\n${place.replace("_", value)}`))),
    0,
  );
});

test("tool lists", async () => {
  const lists = [
    ...[
      "Read, ToolSearch",
      "WebFetch, ToolSearch",
      "Read(a, Grep",
      "Read), Grep",
      "Read (a), Grep",
      "[Read, *]",
      "[Read, 5]",
      "TodoWrite",
    ],
    ...[
      "'*'\npermissionMode: plan",
      "Grep, Bash\ndisallowedTools: Bash",
      "Read\ndisallowedTools: Read",
      "Monitor, Read\ndisallowedTools: Bash(rm *)",
    ],
    ...[
      "Agent, Read\ndisallowedTools: Task",
      "Nope\nmemory: user",
      "Grep\nmemory: local\ndisallowedTools: Write",
    ],
  ];
  await expectAgreement(
    lists.map((list) => file(`description: d\ntools: ${list}`)),
    lists.length,
  );
});
