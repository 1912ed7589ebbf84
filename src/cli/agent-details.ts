import type { Agent } from "../client/agent.ts";
import { hooksOf } from "../client/guards.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { hookLabel } from "../client/hook-name.ts";
import type { Setup } from "../client/load.ts";
import { TEXT } from "../client/shapes.ts";
import { parseToolRule } from "../client/tools.ts";
import { isRecord } from "../core/record.ts";
import { inactiveText, toolsText, writesText } from "./agent-lines.ts";
import { fileOf, summarize, withTilde } from "./agent-summary.ts";
import { hanging, labelled } from "./layout.ts";
import { oneLine, paint, printable } from "./output.ts";

/** Events of a subagent's own run. Session hooks on any other event have nothing to do with it. */
const AGENT_EVENTS = /Tool|^Permission|^Subagent|^PreSkill/;

function hookDetails(setup: Setup, hook: WiredHook) {
  const { event, matcher = null, handler, origin } = hook;
  const file = fileOf(setup, origin);
  return { name: hookLabel(hook), event, matcher, handler, source: origin.source, file, line: hook.line() };
}

/** An inline MCP server is given by name alone, since its settings may hold secrets. */
const serverNames = (server: unknown) =>
  isRecord(server) ? Object.keys(server) : [server].filter(TEXT.fits);

/** An agent as `show --json` gives it. */
export function agentDetails(setup: Setup, agent: Agent) {
  const { tools, mcp, all } = agent.grant;
  const { mcpServers } = agent.fields;
  const isGranted = (entry: string) =>
    all || mcp.includes(entry) || tools.includes(parseToolRule(entry).tool);
  const ignored = agent.ignored.map(({ code, message, line }) => ({ line, code, reason: message }));
  const line = agent.frontmatter?.cutAtLine;
  if (line)
    ignored.push({
      line,
      code: "frontmatter-cut",
      reason: "--- ends the frontmatter here; the rest is prompt",
    });
  return {
    ...summarize(setup, agent),
    notGranted: agent.fields.tools?.filter((entry) => !isGranted(entry)) ?? [],
    fields: { ...agent.fields, ...(mcpServers && { mcpServers: mcpServers.flatMap(serverNames) }) },
    ignored,
    hooks: hooksOf(setup, agent)
      .filter((hook) => hook.origin.agent !== undefined || AGENT_EVENTS.test(hook.event))
      .map((hook) => hookDetails(setup, hook)),
    hooksDisabledBy: fileOf(setup, setup.hooksDisabledBy),
    prompt: agent.prompt(),
  };
}

type Details = ReturnType<typeof agentDetails>;

const row = (label: string, text: string) => labelled("  ", label, text);

function fieldLines({ fields: { tools: _tools, model: _model, ...fields } }: Details): string[] {
  const itemText = (item: unknown) => (isRecord(item) ? JSON.stringify(item) : `${item}`);
  return Object.entries(fields).flatMap(([key, value]) => row(key, [value].flat().map(itemText).join(", ")));
}

/** One entry for a handler that is wired in several places. */
function hookLines({ hooks, hooksDisabledBy }: Details): string[] {
  const entries = new Map<string, string[]>();
  for (const { name, event, matcher, handler, file, line } of hooks) {
    const title = `${event}${matcher ? ` on ${matcher}` : ""}${handler.if ? ` if ${handler.if}` : ""}: ${name}`;
    const lines = entries.get(title) ?? hanging("  ", title);
    lines.push(`    ${file ? `${oneLine(withTilde(file))}:${line}` : "--agents"}`);
    entries.set(title, lines);
  }
  const off = hooksDisabledBy ? hanging("  ", `off: ${withTilde(hooksDisabledBy)} sets disableAllHooks`) : [];
  return [...[...entries.values()].flat(), ...off];
}

export function detailLines(agent: Details): string[] {
  const inactive = inactiveText(agent);
  const part = (heading: string, lines: string[]) =>
    lines.length > 0 ? ["", paint("bold", heading), ...lines] : [];
  return [
    paint("bold", oneLine(agent.name)),
    ...agent.description
      .trim()
      .split("\n")
      .flatMap((line) => hanging("  ", line)),
    "",
    ...(inactive ? row("off", inactive) : []),
    ...row("source", agent.source),
    ...(agent.file ? row("file", withTilde(agent.file)) : []),
    ...row("model", agent.model),
    ...row("tools", toolsText(agent)),
    ...(agent.notGranted.length > 0 ? row("", `named but not granted: ${agent.notGranted.join(", ")}`) : []),
    ...row("writes", writesText(agent)),
    ...fieldLines(agent),
    ...part("Hooks", hookLines(agent)),
    ...part(
      "Ignored",
      agent.ignored.flatMap(({ line, reason }) => hanging(`  line ${line}: `, reason)),
    ),
    ...part("Prompt", agent.prompt ? [printable(agent.prompt.replaceAll("\r\n", "\n"))] : []),
  ];
}
