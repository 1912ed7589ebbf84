import type { Command } from "commander";
import type { Setup } from "../../client/load.ts";
import { findShells, shellTool } from "../../client/shells.ts";
import { agentTyped } from "../../client/typed-agent.ts";
import { dispatch } from "../../harness/dispatch.ts";
import { withHarness } from "../../harness/harness.ts";
import { addHarnessOptions, type HarnessFlags, harnessOptions } from "../harness-options.ts";
import { addWriteOptions } from "../options.ts";
import { print, printJson } from "../output.ts";
import { problemLine } from "../test-report.ts";
import { type CallFlags, callFrom } from "../try-call.ts";
import { callLines } from "../try-report.ts";
import type { SaveFlags } from "../try-save.ts";

interface Flags extends HarnessFlags, CallFlags, SaveFlags {
  script?: string;
  save?: boolean;
  all?: boolean;
}

function callerNamed(setup: Setup, name: string): string {
  return agentTyped(setup.agents, name)?.name ?? name;
}

async function action(words: string[], flags: Flags): Promise<void> {
  const call = await callFrom(words, flags, shellTool(findShells()));
  const options = { ...harnessOptions(flags), script: flags.script };
  const result = await withHarness(options, async (harness) => {
    if (call.agent && flags.agent) call.agent = callerNamed(harness.setup, call.agent);
    return { ...(await dispatch(harness, call)), problems: harness.problems };
  });
  const saved =
    flags.save || flags.saveTo
      ? await (await import("../try-save.ts")).save(call, result, options, flags)
      : undefined;

  if (flags.json) return printJson({ ...result, saved: saved?.json });
  print(
    ...result.problems.map(problemLine),
    ...callLines(result, flags.all),
    ...(saved ? ["", ...saved.lines] : []),
  );
}

export const examples = [
  "create-agent try --agent code-reviewer -- git push",
  "create-agent try --save -- 'cat .env | head'",
  "create-agent try --tool PowerShell -- 'Get-Content .env'",
  "create-agent try --tool Write -- src/index.ts",
  "create-agent try --payload stop.json",
];

export function define(command: Command): void {
  command
    .argument("[command...]", "the command; for another tool, its path, pattern or URL")
    .option("--agent <name>", "the calling agent (default: the main session)")
    .option("--skill <name>", "also run the hooks of this skill or slash command")
    .option("--all", "say why each hook did not fire")
    .option("--tool <name>", "the tool (default: Bash, or PowerShell where there is none)")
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
}
