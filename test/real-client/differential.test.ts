import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { askIn, askOutcome } from "../../scripts/record/ask-client.ts";
import { dispatch } from "../../src/harness/dispatch.ts";
import { withHarness } from "../../src/harness/harness.ts";
import { CLIENT, delegate } from "../support/client.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch } from "../support/scratch.ts";
import { CONTEXT, filesOf, SCENARIO } from "./scenarios.ts";

/** What the real client does: whether it goes ahead, and whether the model is given a hook's context. */
async function clientEffect(repo, { event, subagent }, call, beforeRun) {
  const ask = (...args) => {
    beforeRun();
    return askIn(CLIENT, repo.project, repo.home)(...args);
  };
  const calls = /Tool/.test(event) ? [call] : [];
  const steps = subagent ? [delegate("helper", calls)] : calls;
  if (event === "PreToolUse") return { outcome: await askOutcome(ask, steps, call.name) };

  const { main } = await ask(steps, ["--allowedTools", call.name]);
  const seen = subagent ? main.results[0].subagent : main;
  if (event === "UserPromptSubmit" && !seen) return { outcome: "block" };
  if (event.endsWith("Stop")) return { goesOn: seen.requests.length > 1 };
  if (event !== "PostToolUse") return { outcome: "pass", context: seen.text.includes(CONTEXT) };
  return seen.requests.length === 1
    ? { stops: true }
    : { outcome: /blocking error/.test(seen.text) ? "block" : "pass" };
}

/** The same, from the harness's result. */
function harnessEffect({ event, outcome, context = "", stops }) {
  if (event === "PreToolUse" || (event === "UserPromptSubmit" && outcome === "block")) return { outcome };
  if (event.endsWith("Stop")) return { goesOn: !stops && (outcome === "block" || context !== "") };
  if (event !== "PostToolUse") return { outcome, context: context.includes(CONTEXT) };
  return stops ? { stops } : { outcome };
}

const scenarios = fc.sample(SCENARIO, fuzz(20, 6));

test.concurrent.for(scenarios.map((scenario, index) => [index, scenario.event, scenario]))(
  "the harness agrees with the client on scenario %i (%s)",
  async ([, event, scenario]) => {
    const repo = scratch();
    const log = join(repo.root, "fired");
    const files = filesOf(scenario, log);
    for (const [file, text] of Object.entries(files)) repo.write(file, text);
    const clearLog = () => writeFileSync(log, "");
    const fired = () => readFileSync(log, "utf8").split("\n").filter(Boolean).sort();
    const { tool } = scenario.call;
    const input = { ...scenario.call.input };
    input.file_path &&= repo.path(input.file_path);

    clearLog();
    const call = {
      event,
      agent: scenario.subagent ? "helper" : null,
      ...(/Tool/.test(event) && { tool, input }),
    };
    const result = await withHarness({ dir: repo.project }, (harness) => dispatch(harness, call));
    if (result.agentFault) {
      expect((await askIn(CLIENT, repo.project, repo.home)([], [])).agents).not.toContain("helper");
      return;
    }
    const harness = { ...harnessEffect(result), fired: fired() };
    const effect = await clientEffect(repo, scenario, { name: tool, input }, clearLog);
    expect(harness, JSON.stringify(scenario)).toEqual({ ...effect, fired: fired() });
  },
);
