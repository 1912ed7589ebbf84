import { parseToolRule, READING_TOOLS, splitToolList } from "../../client/tools.ts";
import { UsageError } from "../../core/errors.ts";
import { toolCall } from "../../hooks/runtime/payload.ts";
import { DELEGATION, FAMILIES, type Family, FILES, SHELL } from "./families.ts";

/** Claude Code ignores the pattern of an entry such as `Bash(git log *)`, so it is taken apart for a guard. */
export interface Rule {
  tool: string;
  /** In the guard's own form. Absent for the whole tool. */
  patterns?: string[];
}

function unenforceable(entry: string, why: string, hint = "Correct the pattern, or leave it out.") {
  return new UsageError("unenforceable-pattern", `No guard can enforce ${entry}: ${why}.`, hint);
}

async function commandPattern(entry: string, typed: string, isDenial: boolean): Promise<string> {
  const prefix = typed.replace(/\s*:\*$/, " *");
  if (/[|&;<>`$\\]/.test(prefix.replace(/"[^"$`]*"|'[^']*'/g, "")))
    throw unenforceable(entry, "a pattern is one plain command", "Give each command a pattern of its own.");
  if (isDenial && /\*./.test(prefix))
    throw unenforceable(entry, "a ban holds only for the start of a command", "Keep * for the end.");
  // For the client a last * runs on over further arguments, and for the guard only a lone one does.
  const pattern = /\S\*$/.test(prefix) ? `${prefix} *` : prefix;
  const { judgeShell } = await import("../../hooks/readonly-shell/judge.ts");
  const command = pattern.replace(/ \*$/, "").replaceAll("*", "x");
  const policy = isDenial
    ? { allow: ["*"], deny: [pattern], readers: true }
    : { allow: [pattern], deny: [], readers: false };
  const reason = judgeShell(toolCall("Bash", { command }, "/"), policy);
  if (isDenial ? reason : !reason) return pattern;
  const why = `the guard would ${isDenial ? "pass" : "block"} \`${command}\` all the same`;
  throw unenforceable(entry, why, "Name the program itself, without a wrapper, shell or variable before it.");
}

function pathPattern(entry: string, glob: string, isDenial: boolean): string {
  if (glob.startsWith("!") || glob.includes("\\") || glob.split("/").includes(".."))
    throw unenforceable(entry, "a glob holds no .., backslash or leading !");
  if (!isDenial && /^(\.?\/|~\/(?=\.claude))?\.(claude|git)(\/|$)/i.test(glob))
    throw unenforceable(entry, "write-scope always refuses .git and .claude");
  return glob;
}

export async function readRule(entry: string, isDenial: boolean): Promise<Rule> {
  const { tool, pattern: written } = parseToolRule(entry);
  const pattern = written?.trim();
  if (pattern === undefined || pattern === "*") return { tool };
  if (pattern === "") throw unenforceable(entry, "its pattern is empty");
  if (SHELL.tools.includes(tool)) return { tool, patterns: [await commandPattern(entry, pattern, isDenial)] };
  if (FILES.tools.includes(tool) || (isDenial && READING_TOOLS.includes(tool)))
    return { tool, patterns: [pathPattern(entry, pattern, isDenial)] };
  if (DELEGATION.tools.includes(tool)) {
    if (!isDenial && !pattern.includes("*")) return { tool, patterns: splitToolList(pattern) };
    const hint = "Name those that it may start: --tools 'Agent(a, b)'.";
    throw unenforceable(entry, "limit-delegation takes only a list of allowed names", hint);
  }
  const hint = `Give ${tool} whole or not at all, or write a guard with create-agent hook --new.`;
  throw unenforceable(entry, `Claude Code ignores the pattern, and the kit has no guard for ${tool}`, hint);
}

export function patternsFor(rules: Rule[], tools: string[]): string[] {
  return [...new Set(rules.flatMap(({ tool, patterns = [] }) => (tools.includes(tool) ? patterns : [])))];
}

/** One policy holds a whole family, so different patterns would let each tool use the other's. */
export function assertOnePolicyEach(rules: Rule[]): void {
  const limited = ({ tools }: Family) => tools.filter((tool) => patternsFor(rules, [tool]).length > 0);
  for (const family of FAMILIES) {
    const count = patternsFor(rules, family.tools).length;
    if (limited(family).every((tool) => patternsFor(rules, [tool]).length === count)) continue;
    throw unenforceable(
      `different patterns for ${limited(family).join(" and ")}`,
      `${family.guards[0]} has one list for them all`,
      "Give each of them the same patterns.",
    );
  }
}
