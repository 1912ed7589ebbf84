import { parseToolRule } from "../client/tools.ts";
import { listInWords } from "../core/wording.ts";
import type { Limit, Original } from "./original.ts";
import type { Loss } from "./target.ts";

export const labelsOf = (limits: { label: string }[]) =>
  listInWords([...new Set(limits.map(({ label }) => label))]);

export function leftOut(tool: string, limits: Limit[]): Loss {
  return { field: tool, reason: `left out, since ${labelsOf(limits)} cannot travel` };
}

/** Fields that the export has no place for, and those that did nothing in the first place. */
export function lostFields({ agent }: Original, isKept: (field: string) => boolean): Loss[] {
  const fields = Object.entries(agent.fields)
    .filter(([field, value]) => !isKept(field) && !(field === "model" && value === "inherit"))
    .map(([field]) => ({ field, reason: "no equivalent" }));
  const idle = agent.ignored.map(({ path }) => ({
    field: String(path?.[0] ?? "frontmatter"),
    reason: "has no effect in Claude Code either",
  }));
  const prompt =
    agent.source === "built-in"
      ? [{ field: "prompt", reason: "built in, so the description stands in" }]
      : [];
  return [...prompt, ...fields, ...idle];
}

/** `Bash(git *)` and its like, which the client reads as the whole tool. */
export function lostPatterns({ agent }: Original): Loss[] {
  return (agent.fields.tools ?? []).flatMap((field) => {
    const { tool, pattern } = parseToolRule(field);
    return pattern && tool !== "Agent"
      ? { field, reason: "the pattern limits nothing in Claude Code either" }
      : [];
  });
}

export function toolless({ tools }: Original, lost: Loss[]): Loss[] {
  const isBare =
    tools.size > 0 && [...tools.keys()].every((tool) => lost.some(({ field }) => field === tool));
  return isBare ? [{ field: "tools", reason: "none is left, so it can only advise" }] : [];
}
