import { remembered } from "../core/remembered.ts";
import type { CheckedHook } from "../inspect/checked-hook.ts";
import type { Facts } from "../inspect/script/facts.ts";
import type { Known } from "../inspect/script/operations.ts";
import type { Scenario } from "../inspect/script/simulate.ts";
import { samplesFor } from "../inspect/script/test-samples.ts";
import { type Operation, partsOf, STDIN, type Value } from "../inspect/script/values.ts";
import type { Problem } from "./rule.ts";

export const PROJECT = "/home/user/project";
/** A command and a file that no hook has an opinion about. */
export const PLAIN_COMMAND = "zqx --zqx";
export const PLAIN_FILE = `${PROJECT}/zqx/zqx.zqx`;

/** A hook, and the agent or the mode from which its trial calls come. */
export type TriedHook = CheckedHook & { caller?: Record<string, Known> };

/** A call to imagine the hook being given. */
export function trialCall(
  { event, caller }: TriedHook,
  tool: string,
  fields: Record<string, Known> = {},
): Scenario {
  const ofTool: Record<string, Known> =
    tool === "Bash"
      ? { command: PLAIN_COMMAND }
      : { file_path: PLAIN_FILE, content: "zqx", new_string: "zqx" };
  return {
    input: {
      hook_event_name: event,
      cwd: PROJECT,
      session_id: "1",
      prompt: "zqx",
      ...caller,
      tool_name: tool,
      tool_input: { ...ofTool, ...fields },
    },
    env: { CLAUDE_PROJECT_DIR: PROJECT, PWD: PROJECT, ROOT: PROJECT, HOME: "/home/user" },
  };
}

const sourcesOf = remembered((test: Value) =>
  partsOf(test, ["run"]).filter((part) => part.kind === "field" || part === STDIN),
);

/** The comparisons that a program makes of one field of its input. */
export function testsOf({ tests }: Facts, field: string): Operation[] {
  return tests
    .slice(0, 300)
    .filter((test) =>
      sourcesOf(test).some((part) => (part.kind === "field" ? part.path.at(-1) : "command") === field),
    );
}

/** Calls that a program has an opinion about, made from what it compares the path or the command with. */
export function callsOfInterest(hook: CheckedHook, program: Facts): Scenario[] {
  const [tool, field] = hook.tools.includes("Edit") ? ["Edit", "file_path"] : ["Bash", "command"];
  const samples = testsOf(program, field).slice(0, 20).flatMap(samplesFor).slice(0, 20);
  return samples.map((sample) =>
    trialCall(hook, tool, { [field]: tool === "Bash" ? sample : `${PROJECT}/${sample.replace(/^\//, "")}` }),
  );
}

/** A script may act only for one agent, or in one mode. This tries the main session, then each that it names, until one shows a problem. */
export function forSomeCaller(
  find: (hook: TriedHook) => Iterable<Problem>,
  fields = ["agent_type", "permission_mode"],
): (hook: CheckedHook) => Problem[] {
  return (hook) => {
    const own = [...find(hook)];
    if (own.length > 0) return own;
    const callers = fields.flatMap((field) =>
      [
        ...new Set(
          hook.programs.flatMap((program) => testsOf(program, field).slice(0, 5).flatMap(samplesFor)),
        ),
      ]
        .slice(0, 3)
        .map((name) => ({ agent_id: "1", [field]: name })),
    );
    for (const caller of callers) {
      const problems = [...find({ ...hook, caller })];
      if (problems.length > 0) return problems;
    }
    return [];
  };
}
