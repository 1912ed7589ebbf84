import { UserError } from "../core/errors.ts";
import { normalizedText, readExactText, styledLike } from "../core/exact-text.ts";
import type { FileChange, Plan } from "../core/plan.ts";
import { authorOf, seal, statedHash } from "./stamp.ts";
import type { Export, ExportedAgent, ExportedFile } from "./target.ts";

export function refuseGains(agents: ExportedAgent[], title: string): void {
  const wider = agents.filter(({ gains }) => gains.length > 0);
  if (wider.length === 0) return;
  const rows = wider.map(({ original, gains }) => `\n  ${original.agent.name}: ${gains.join("; ")}`);
  const held = agents.filter(({ gains }) => gains.length === 0).map(({ original }) => original.agent.name);
  const others = held.length > 0 ? `, or name only the others: ${held.join(" ")}` : "";
  throw new UserError(
    "grants-more",
    `${title} cannot hold these agents to their limits. There they would gain:${rows.join("")}`,
    `Nothing was written. Pass --force to export them all the same${others}.`,
  );
}

function changeFor({ path, text, executable }: ExportedFile): FileChange[] {
  const before = readExactText(path);
  const after = seal(path, text);
  if (before !== null && normalizedText(before) === normalizedText(after)) return [];
  if (before !== null && statedHash(before) === statedHash(after) && authorOf(path, before) === "export")
    return [];
  const keepsStyle = before !== null && !executable;
  return [
    {
      path,
      before,
      after: keepsStyle ? styledLike(before, normalizedText(after)) : after,
      executable,
      generated: executable || path.endsWith(".cjs"),
    },
  ];
}

/** Whether the change would lose what the user wrote. A shared file's change never does. */
export function isUsersWork({ shared = [] }: Export, { path, before }: FileChange): boolean {
  return before !== null && !shared.some((file) => file.path === path) && authorOf(path, before) !== "export";
}

export function refuseOverwrites(edited: FileChange[]): void {
  const rows = edited.map(
    ({ path, before }) =>
      `\n  ${path} (${statedHash(before ?? "") ? "edited since the export" : "not an export"})`,
  );
  if (rows.length === 0) return;
  throw new UserError(
    "edited",
    `This would lose work of yours:${rows.join("")}`,
    "Nothing was written. See the difference with --force --dry-run, or replace it with --force.",
  );
}

/** What it takes to bring the files under `root` in line with an export. */
export function exportPlan(result: Export, root: string, force = false): Omit<Plan, "notes"> {
  const { agents, files, stale = [], shared = [] } = result;
  const wiring = shared
    .map(({ path, text }) => ({ path, before: readExactText(path), after: text }))
    .filter(({ before, after }) => before !== after);
  // Agents go before their wiring does, and come after it.
  const changes = [
    ...stale.map((path) => ({
      path,
      before: readExactText(path),
      after: null,
      generated: !path.endsWith(".md"),
    })),
    ...wiring,
    ...files.flatMap(changeFor),
  ];
  const sources = new Set(agents.map(({ original }) => original.agent.file));
  const source = changes.find(({ path }) => sources.has(path));
  if (source) {
    throw new UserError(
      "own-source",
      `${source.path} is the agent being exported.`,
      "Give --out another place.",
    );
  }
  if (!force) refuseOverwrites(changes.filter((change) => isUsersWork(result, change)));
  return { root, changes };
}
