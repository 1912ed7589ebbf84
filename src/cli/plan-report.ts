import { sep } from "node:path";
import { pathFrom } from "../core/paths.ts";
import type { FileChange, Plan } from "../core/plan.ts";
import { maskSecrets } from "../core/secrets/text.ts";
import { MODULE_FOLDER } from "../hooks/shipped/layout.ts";
import { paint, printable, wrapped } from "./output.ts";

interface ReportOptions {
  dryRun?: boolean;
  scope?: string;
}

const LARGE_KIB = 100;

const ACTIONS = {
  create: { done: "created", colour: "green" },
  update: { done: "updated", colour: "yellow" },
  delete: { done: "deleted", colour: "red" },
} as const;

function actionOf({ before, after }: FileChange): keyof typeof ACTIONS {
  return before === null ? "create" : after === null ? "delete" : "update";
}

function reportedPath(plan: Plan, path: string, { scope }: ReportOptions): string {
  return scope === "user" ? path : pathFrom(plan.root, path);
}

async function diffOf({ before, after, generated }: FileChange): Promise<string[]> {
  if (generated) return [];
  const { structuredPatch } = await import("diff");
  // Whole, since a secret may span lines.
  const [from, to] = [maskSecrets(before ?? ""), maskSecrets(after ?? "")];
  return structuredPatch("", "", from, to, "", "", { context: 3 }).hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

function paintDiff(line: string): string {
  const text = printable(line.replace(/\r$/, ""));
  if (line.startsWith("+")) return paint("green", text);
  if (line.startsWith("-")) return paint("red", text);
  return paint("dim", text);
}

export async function planJson(plan: Plan, options: ReportOptions): Promise<object> {
  const files = plan.changes.map(async (change) => ({
    path: reportedPath(plan, change.path, options),
    action: actionOf(change),
    diff: options.dryRun && !change.generated ? (await diffOf(change)).join("\n") : undefined,
  }));
  return {
    dryRun: Boolean(options.dryRun),
    files: await Promise.all(files),
    conflicts: (plan.conflicts ?? []).map((path) => reportedPath(plan, path, options)),
    notes: plan.notes,
  };
}

function changeLine(plan: Plan, change: FileChange, options: ReportOptions): string {
  const action = actionOf(change);
  const { done, colour } = ACTIONS[action];
  const path = printable(reportedPath(plan, change.path, options));
  if (!options.dryRun) return `${paint(colour, done)} ${path}`;
  const size = Math.ceil((change.after ?? change.before ?? "").length / 1024);
  const summary = size < LARGE_KIB ? " (generated)" : ` (generated, ${size} KiB)`;
  return `${paint(colour, `would ${action}`)} ${path}${change.generated ? summary : ""}`;
}

const MODULE = new RegExp(String.raw`^.*[\\/]hooks[\\/]${MODULE_FOLDER}(?=[\\/](?!.*\.conflict$))`);

/** The shared modules are many and alike, so those of one action stand as one change to their folder. */
function withModulesAsOne({ changes }: Plan): FileChange[] {
  const shown = new Map<string, FileChange>();
  for (const change of changes) {
    const path = MODULE.exec(change.path)?.[0] ?? change.path;
    const key = `${actionOf(change)} ${path}`;
    const earlier = shown.get(key);
    const joined = (side: "before" | "after") => change[side] && (earlier?.[side] ?? "") + change[side];
    const folder = {
      path: `${path}${sep}*`,
      before: joined("before"),
      after: joined("after"),
      generated: true,
    };
    shown.set(key, path === change.path ? change : folder);
  }
  return [...shown.values()];
}

/** What the plan would do, one line a file. */
export function planSummary(plan: Plan, options: ReportOptions): string[] {
  return withModulesAsOne(plan).map((change) => changeLine(plan, change, { ...options, dryRun: true }));
}

/** What was written, or on a dry run what would be, with diffs; then the notes. */
export async function planLines(plan: Plan, options: ReportOptions): Promise<string[]> {
  const files = withModulesAsOne(plan).map(async (change) => [
    changeLine(plan, change, options),
    ...(options.dryRun ? (await diffOf(change)).map(paintDiff) : []),
  ]);
  const lines = (await Promise.all(files)).flat();
  if (lines.length === 0) lines.push("Nothing to change.");
  else if (options.dryRun) lines.push("", "Dry run: nothing was written.");
  return plan.notes.length > 0
    ? [...lines, "", ...(await Promise.all(plan.notes.map(printable).map(wrapped)))]
    : lines;
}
