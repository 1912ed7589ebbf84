import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inputFault, TOOL_INPUTS } from "../../src/client/tool-inputs.ts";
import { buildPayload } from "../../src/harness/payload.ts";
import { ROOT } from "../support/scratch.ts";

const FOLDER = join(ROOT, "test/fixtures/client/payloads");
const build = (call) => JSON.parse(JSON.stringify(buildPayload(call, "/project", "/session.jsonl")));
const types = (payload) =>
  Object.fromEntries(Object.entries(payload).map(([key, value]) => [key, typeof value]));

test.each(readdirSync(FOLDER))("has the fields of the recorded %s", (name) => {
  const real = JSON.parse(readFileSync(join(FOLDER, name), "utf8"));
  const made = build({
    event: real.hook_event_name,
    tool: real.tool_name,
    agent: real.agent_type,
    input: real.tool_input,
  });
  expect(types(made)).toEqual(types(real));
  expect(made.tool_input).toEqual(real.tool_input);
});

test.each([...TOOL_INPUTS.keys()])("the input filled in for %s is one that it takes", (tool) => {
  expect(inputFault(tool, build({ tool }).tool_input)).toBeUndefined();
});

test("a path arrives absolute and resolved", () => {
  expect(build({ tool: "Write", input: { file_path: "src/../a.ts" } }).tool_input.file_path).toBe(
    "/project/a.ts",
  );
});

test("an agent that is the main session has no agent_id", () => {
  const payload = build({ agent: "a", runAs: "main" });
  expect([payload.agent_type, payload.agent_id]).toEqual(["a", undefined]);
});
