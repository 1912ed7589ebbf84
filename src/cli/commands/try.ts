import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { findAgent, type Setup } from "../../client/load.ts";
import { UserError } from "../../errors.ts";
import { dispatch } from "../../harness/dispatch.ts";
import { withHarness } from "../../harness/harness.ts";
import type { Call, CallResult } from "../../harness/types.ts";
import { resolveTarget } from "../../scope.ts";
import { addHarnessOptions, type HarnessFlags, harnessOptions } from "../harness-options.ts";
import { addExamples, addWriteOptions, type WriteOptions } from "../options.ts";
import { print, printJson } from "../output.ts";
import { problemLine } from "../test-report.ts";
import { type CallFlags, callFrom } from "../try-call.ts";
import { callLines } from "../try-report.ts";

interface Flags extends HarnessFlags, CallFlags, WriteOptions {
  script?: string;
  save?: boolean;
  saveTo?: string;
  name?: string;
}

/** These belong to the session that a payload was taken from, and are filled in afresh on each run. */
const SESSION_FIELDS = ["session_id", "transcript_path", "cwd", "prompt_id", "tool_use_id"];

async function save(call: Call, result: CallResult, dir: string, flags: Flags) {
  if (result.agentFault) throw new UserError("no-such-agent", result.agentFault, "Nothing was saved.");
  const [{ planSave }, { carryOut }] = await Promise.all([
    import("../../harness/cases/save.ts"),
    import("../run-plan.ts"),
  ]);
  const { claudeDir } = resolveTarget(dir, flags.scope);
  const file = resolve(flags.saveTo ?? join(claudeDir, "hooks", "saved.test.yaml"));
  const root = flags.scope === "user" ? claudeDir : file.startsWith(join(dir, "/")) ? dir : dirname(file);
  const payload =
    call.payload &&
    Object.fromEntries(Object.entries(call.payload).filter(([key]) => !SESSION_FIELDS.includes(key)));
  const newCase = { name: flags.name, ...call, payload, expect: result.outcome };
  return carryOut(() => planSave(root, file, newCase), flags);
}

/** `reviewer` stands for `code-reviewer`, as in the other commands, unless an agent has that very name. */
async function callerNamed(setup: Setup, name: string): Promise<string> {
  if (findAgent(setup, name)) return name;
  const { ALIASES } = await import("../../../templates/agents/index.ts");
  return findAgent(setup, ALIASES.get(name) ?? name)?.name ?? name;
}

async function action(words: string[], flags: Flags): Promise<void> {
  const call = await callFrom(words, flags);
  const options = { ...harnessOptions(flags), script: flags.script };
  const result = await withHarness(options, async (harness) => {
    if (call.agent && flags.agent) call.agent = await callerNamed(harness.setup, call.agent);
    return { ...(await dispatch(harness, call)), problems: harness.problems };
  });
  const plan = flags.save || flags.saveTo ? await save(call, result, options.dir, flags) : undefined;
  const { planJson, planLines } = await import("../plan-report.ts");
  if (flags.json) return printJson({ ...result, saved: plan && (await planJson(plan, flags)) });
  print(
    ...result.problems.map(problemLine),
    ...callLines(result),
    ...(plan ? ["", ...(await planLines(plan, flags))] : []),
  );
}

export function define(command: Command): void {
  command
    .argument("[command...]", "the command; for another tool, its path, pattern or URL")
    .option("--agent <name>", "the calling agent (default: the main session)")
    .option("--tool <name>", "the tool (default: Bash)")
    .option("--input <json>", "fields of the tool's input")
    .option("--event <name>", "the event (default: PreToolUse)")
    .option("--payload <file>", "the payload of any event, as JSON; - is stdin")
    .option("--cwd <folder>", "the session's folder, from the project's root")
    .option("--untrusted", "as in a folder that was never trusted, such as CI")
    .option("--script <file>", "run this script in place of the wired hooks");
  addHarnessOptions(command)
    .option("--save", "keep it as a case in .claude/hooks/saved.test.yaml")
    .option("--save-to <file>", "keep it as a case in this file")
    .option("--name <text>", "the saved case's name");
  addWriteOptions(command).action(action);
  addExamples(
    command,
    "create-agent try --agent code-reviewer -- git push",
    "create-agent try --save -- 'cat .env | head'",
    "create-agent try --tool Write -- src/index.ts",
    "create-agent try --payload stop.json",
  );
}
