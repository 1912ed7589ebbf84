import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseFastYaml } from "../../../src/client/frontmatter/fast-yaml.ts";
import { parseFullYaml } from "../../../src/client/frontmatter/full-yaml.ts";
import { wiringCommand } from "../../../src/client/wiring.ts";
import { fuzz } from "../../support/fuzz.ts";
import { LOADING } from "../loading-rows.ts";
import { mutatedFiles } from "../mutate.ts";

function keyPaths(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [path, ...entries.flatMap(([key, child]) => keyPaths(child, [...path, key]))];
}

/** Checks `texts` against the full parser, and gives the share that the fast reader took. */
function shareTaken(texts) {
  let [taken, total] = [0, 0];
  const agrees = fc.property(texts, (text) => {
    total++;
    const fast = parseFastYaml(text);
    if (!fast) return;
    taken++;
    const full = parseFullYaml(text);
    expect("error" in fast).toBe("error" in full);
    if ("error" in fast) return;
    expect(fast.value).toEqual(full.value);
    const paths = keyPaths(full.value);
    expect(paths.map(fast.lineOf)).toEqual(paths.map(full.lineOf));
  });
  fc.assert(agrees, fuzz(3000, 600));
  return taken / total;
}

const PIECES = [
  ..."ab1e.x:#-\"'\\[],|>~*?+ é\u00a0",
  ": ",
  " #",
  "\n",
  "\n\n",
  "null",
  "true",
  "0x",
  ".inf",
  "\\n",
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 });

test("agrees with the full parser on edited agent files", () => {
  const files = mutatedFiles(LOADING.map((row) => row.content));
  expect(shareTaken(files.map((file) => file.replaceAll("\r", "").split(/---\n?/)[1] ?? ""))).toBeGreaterThan(
    0.3,
  );
});

test("agrees on any data that the YAML library writes", () => {
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.lorem({ maxCount: 20 }),
      fc.nat(),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("map"),
    ),
    map: fc.dictionary(fc.constantFrom("a", "b-c", "Null", "constructor", "d"), tie("value"), {
      maxKeys: 2,
      minKeys: 1,
    }),
  }));
  const style = fc.record({
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 30),
    indent: fc.constantFrom(2, 4),
  });
  expect(shareTaken(fc.tuple(map, style).map(([data, options]) => stringify(data, options)))).toBeGreaterThan(
    0.2,
  );
});

test("agrees on a jumble of lines", () => {
  const start = fc.constantFrom("a: ", "a: x", "b:", 'b: "', "c: |", "c: >-", "- ", "- a: ", "x", "# ", "");
  const line = fc.tuple(
    fc.constantFrom("", "", " ", "  ", "  ", "    "),
    start,
    fc.oneof(fc.constantFrom("", '"'), text),
  );
  const lines = fc.tuple(
    fc.constantFrom("k:", "k: v", "k: |", "k: >", 'k: "v'),
    fc.array(line, { maxLength: 4 }),
  );
  const texts = lines.map(
    ([first, rest]) => `${[first, ...rest.map((parts) => parts.join(""))].join("\n")}\n`,
  );
  expect(shareTaken(texts)).toBeGreaterThan(0.2);
});

test("agrees on anchors and aliases in lists", () => {
  const start = fc.constantFrom(
    "- &g",
    "- *g",
    "- *g",
    "- *h",
    "- &h",
    "- *g #",
    "a: 1",
    "b:",
    "a: *g",
    "x",
    "",
  );
  const line = fc.tuple(fc.constantFrom("", "", "  ", "    "), start).map((parts) => parts.join(""));
  const texts = fc
    .tuple(fc.constantFrom("k:\n- &g\n  a: 1", "k:\n- &g\n  b:", "k:"), fc.array(line, { maxLength: 3 }))
    .map(([first, rest]) => `${[first, ...rest].join("\n")}\n`);
  expect(shareTaken(texts)).toBeGreaterThan(0.2);
  expect(parseFastYaml("k:\n- &g\n  a: 1\n- *g\n")).toMatchObject({ value: { k: [{ a: 1 }, { a: 1 }] } });
});

test.each(["PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"])(
  "takes a guarded agent's frontmatter in style %s",
  (defaultStringType) => {
    const command = wiringCommand({
      script: "g.cjs",
      runner: "node",
      scope: "project",
      agents: ["a"],
      guard: true,
    });
    const data = {
      name: "a",
      hooks: {
        PreToolUse: [{ matcher: "Bash|Monitor", hooks: [{ type: "command", command, timeout: 10 }] }],
      },
    };
    const yaml = stringify(data, { lineWidth: 0, defaultStringType, defaultKeyType: "PLAIN" });
    expect(parseFastYaml(yaml)?.value).toEqual(data);
  },
);
