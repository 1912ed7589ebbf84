import { dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Force } from "../../core/force.ts";
import { isInside, shownPath } from "../../core/paths.ts";
import { resolveTarget } from "../../core/scope.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { type ExportRequest, exportAgents } from "../../export/export.ts";
import { exportPlan } from "../../export/plan.ts";
import { TARGETS, type TargetName } from "../../export/target-list.ts";
import { type AgentSourceOptions, addAgentSourceOptions, loadForCommand } from "../agent-options.ts";
import { withAdapters } from "../export-plans.ts";
import { exportJson, exportNotes } from "../export-report.ts";
import { addWriteOptions, projectDir, type WriteOptions } from "../options.ts";
import { printable, printError, printJson } from "../output.ts";
import { carryOut, reportPlan } from "../run-plan.ts";

type Options = WriteOptions & AgentSourceOptions & { to: TargetName; out?: string; sessionGuards: boolean };

/** Standard output is the export alone, so that it can go straight to `claude --agents`. */
async function printExport(request: ExportRequest, options: Options): Promise<void> {
  const result = exportAgents(await loadForCommand(options), request);
  for (const { text } of result.files) printJson(JSON.parse(text), { exact: true });
  printError(...exportNotes(result).map(printable));
}

async function writeExport(request: ExportRequest, options: Options): Promise<void> {
  const { to, out, scope, force } = request;
  const dir = projectDir(options);
  const inProject = scope === "project" && isInside(dir, out);
  const root = inProject ? dir : to === "json" ? dirname(out) : out;
  const place = shellQuote(shownPath(process.cwd(), out));
  const usage = TARGETS[to].usage?.(place);
  const makePlan = async (granted: Force) => {
    const result = exportAgents(await loadForCommand(options), request);
    const notes = exportNotes({
      ...result,
      notes: [...result.notes, ...(usage ? [`Use it with: ${usage}`] : [])],
    });
    const plan = { ...exportPlan(result, root, force), notes, result };
    return withAdapters(plan, new Map([[to, result.scripts]]), resolveTarget(dir, scope), granted);
  };
  // Files outside the project are shown by their whole path, as the user's own are.
  const placed = { ...options, scope: inProject ? "project" : "user" } as const;
  const plan = await carryOut(makePlan, placed);
  await reportPlan(plan, placed, { target: to, agents: exportJson(plan.result) });
}

export const examples = [
  "create-agent export --to gemini",
  "create-agent export --to plugin code-reviewer --out plugins/review",
  'claude --agents "$(create-agent export --to json)"',
];

export function define(command: Command): void {
  command
    .argument("[agents...]", "any that `list` shows (default: all of the scope)")
    .addOption(new Option("--to <target>", "the format").choices(Object.keys(TARGETS)).makeOptionMandatory())
    .option("--out <path>", "the folder to write to; for json, a file instead of standard output")
    .option("--no-session-guards", "keep tools that only hooks and rules for the whole session limit");
  addWriteOptions(addAgentSourceOptions(command)).action((names: string[], options: Options) => {
    const dir = projectDir(options);
    const location = TARGETS[options.to].location?.(options.scope);
    const out = options.out ? resolve(options.out) : location ? resolve(dir, location) : "";
    const request = { ...options, out, names };
    return out ? writeExport(request, options) : printExport(request, options);
  });
}
