import fc from "fast-check";
import { expect, test } from "vitest";
import { codexCalls } from "../../../src/hooks/adapters/codex-calls.ts";
import { patchCalls } from "../../../src/hooks/adapters/patch.ts";
import { scratch } from "../../support/scratch.ts";

const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const filesOf = (calls) => calls.map(({ input }) => input.file_path);

test.each(["\n", "\r\n"])("each file of a patch is a call of ours (%j)", (end) => {
  const { project, path } = scratch({ "old.js": "kept\n" });
  const patch = patchOf(
    ...["*** Add File: new.md", "+one", "+two"],
    ...["*** Update File: a.js", "@@ class A", " same", "-was", "+is", "@@", "+more", "*** End of File"],
    "*** Delete File: /abs/gone.js",
    ...["*** Update File: old.js", "*** Move to: moved.js", "@@", "+added"],
  );
  const edits = [
    { old_string: "same\nwas", new_string: "same\nis" },
    { old_string: "", new_string: "more" },
  ];
  expect(patchCalls(patch.replaceAll("\n", end), project)).toMatchObject([
    { tool: "Write", input: { file_path: path("new.md"), content: "one\ntwo\n" } },
    { tool: "Edit", input: { file_path: path("a.js"), edits } },
    { tool: "Write", input: { file_path: "/abs/gone.js", deletes: true } },
    { tool: "Write", input: { file_path: path("old.js"), deletes: true } },
    { tool: "Write", input: { file_path: path("moved.js"), content: "kept\nadded" } },
  ]);
});

test("a header counts whatever space is around it, and an added line never does", () => {
  const space = fc.string({ unit: fc.constantFrom(" ", "\t", "\u00a0", "\u2003"), maxLength: 3 });
  fc.assert(
    fc.property(space, space, fc.constantFrom("Add", "Update", "Delete"), (before, after, action) => {
      const header = `${before}*** ${action} File: b${after}`;
      const calls = patchCalls(patchOf("*** Add File: a", "+*** Add File: no", header), "/r");
      expect(filesOf(calls)).toEqual(["/r/a", "/r/b"]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["", "names no file"],
  ["*** Rename File: a", "cannot be read"],
  ["*** Add File: ", "unclear"],
  ["*** Add File:  docs/a", "unclear"],
  ["*** Add File: ~/a", "unclear"],
  ["*** Add File: a.md\x85", "unclear"],
  ["*** Add File: a.md\r*** Add File: b.js", "unclear"],
  ["*** Delete File: a\n".repeat(1001), "over 1000 files"],
])("refuses %j", (line, why) => expect(() => patchCalls(patchOf(line), "/r")).toThrow(why));

test("in Codex's shell a patch passes only by itself", () => {
  const shell = (command) => codexCalls({ tool: "Bash", input: { command }, cwd: "/r", payload: {} });
  const patch = patchOf("*** Add File: a", "+$(touch x)");
  expect(filesOf(shell(`cd d && apply_patch <<'E'\n${patch}\nE\n`))).toEqual(["/r/d/a"]);
  expect(shell("rg apply_patch src")).toEqual([{ tool: "Bash", input: { command: "rg apply_patch src" } }]);
  for (const command of [
    `apply_patch <<E\n${patch}\nE`,
    `apply_patch <<'E'\n${patch}\nE\nrm x\nE`,
    `env applypatch '${patch}'`,
    "cat p | apply_patch",
  ])
    expect(() => shell(command), command).toThrow("Use the apply_patch tool");
});
