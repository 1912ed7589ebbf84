import { type AgentSummary, type FileSummary, withTilde } from "./agent-summary.ts";
import { printable } from "./output.ts";

const WIDTH = 80;
const LABEL_WIDTH = 8;

/** A name or path from a file, which must not pass for several lines of our output. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** `text` after `lead`, broken between words to fit the terminal, later lines aligned under its start. */
export function hanging(lead: string, text: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of printable(text).split(/[ \t\n]+/)) {
    if (line && lead.length + line.length + word.length >= WIDTH) {
      lines.push(line);
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line].map((words, index) =>
    ((index === 0 ? lead : " ".repeat(lead.length)) + words).trimEnd(),
  );
}

export function labelled(indent: string, label: string, text: string): string[] {
  return hanging(`${indent}${label.padEnd(LABEL_WIDTH - 1)} `, text);
}

export function toolsText({ tools, mcp, refusesToStart }: AgentSummary): string {
  if (refusesToStart) return "none of those it names exists, so it refuses to start";
  const servers = mcp.map((entry) => (entry === "mcp__*" ? "MCP tools" : `${entry} (if connected)`));
  return [...tools, ...servers].join(", ") || "none";
}

export function writesText(agent: AgentSummary): string {
  const idle = agent.idleHooks.join(", ");
  return `${accessText(agent)}${idle && `; not held by ${idle}, wired for another agent's name`}`;
}

function accessText({ writes, unguarded, indirect, guards }: AgentSummary): string {
  const others = indirect.map((tool) => (tool === "mcp__*" ? "MCP tools" : tool)).join(", ");
  const hooks = guards.join(", ");
  if (writes === "open")
    return `yes, through ${unguarded.join(", ")}${hooks && `; some calls are checked by ${hooks}`}`;
  if (writes === "none") return "no";
  const guarded = hooks && `guarded by ${hooks}`;
  return [guarded, others && `${hooks ? "but also" : "only"} indirectly, through ${others}`]
    .filter(Boolean)
    .join(", ");
}

/** Why the agent cannot be called, if it cannot. */
export function inactiveText({ overriddenBy, disabledBy }: AgentSummary): string | undefined {
  if (disabledBy) return `switched off by ${disabledBy}`;
  if (!overriddenBy) return undefined;
  return `overridden by ${overriddenBy.source} (${overriddenBy.file ? withTilde(overriddenBy.file) : "--agents"})`;
}

export function fileFaultLines({ file, line, reason }: FileSummary): string[] {
  return [`  ${oneLine(withTilde(file))}:${line}`, ...hanging("    ", reason)];
}
