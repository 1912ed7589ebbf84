import { join } from "node:path";
import { stringify } from "smol-toml";
import { KIT_GUARDS } from "../../client/kit-guards.ts";
import { READING_TOOLS, SHELL_TOOLS, WRITE_TOOLS } from "../../client/tools.ts";
import type { HeldAgent } from "../../hooks/adapters/held-agents.ts";
import { BLANK, type Carrier, runsBeforeCalls } from "../carry/carrier.ts";
import { codexConfig, usersSettings } from "../carry/codex-config.ts";
import { withEntries } from "../carry/hook-entries.ts";
import { fileTarget, type Writing } from "../file-target.ts";
import { fitPrompt } from "../fit-prompt.ts";
import { LOCATIONS } from "../locations.ts";
import type { Original } from "../original.ts";
import { STAMP } from "../stamp.ts";
import { isFree, type ToolNames, translateTools } from "../tool-list.ts";
import { canEdit, freeUseOf } from "../whole-session.ts";

const EFFORTS: unknown[] = ["low", "medium", "high"];
const SHELLS = ["Bash", "PowerShell"];
const SHELL_AND_EDITS = [...SHELL_TOOLS, ...WRITE_TOOLS, "EnterWorktree", "ExitWorktree"];
const SEEN = [...SHELLS, "Write", "Edit", "Agent"];

/** The adapter keeps the list, under our names. */
const TOOLS: ToolNames = {
  builtIn: Object.fromEntries([...READING_TOOLS, ...SEEN, "WebSearch"].map((tool) => [tool, tool])),
  mcp: (server, tool) => (server === "*" ? "mcp__*" : `mcp__${server}__${tool}`),
};

/** Codex refuses to start an agent with an effort that its model lacks. It checks only models that it knows. */
const CANNOT_START = { model: "gpt-5.5", model_reasoning_effort: "trust-the-hooks-first" };
const WHY_IT_CANNOT = [
  "# This model and effort keep Codex from starting the agent without its guards.",
  "# The hook in .codex/hooks.json starts a blank agent instead, with these instructions.",
];

const bansSearch = (held: HeldAgent[]) => held.some(({ offline }) => offline);

const carrier: Carrier = {
  name: "codex",
  sees: SEEN,
  runs: runsBeforeCalls,
  scripts: ["codex.cjs", "readonly-shell.cjs"],
  wiring: (project, held) => ({
    shared: [
      codexConfig(project, { terminal: held !== undefined, search: bansSearch(held ?? []) }),
      withEntries(join(project, ".codex", "hooks.json"), "codex", {
        PreToolUse: held && { options: { onFailure: "block" } },
        SubagentStart: held && { matcher: "^blank-", options: { additionalContextLimit: 0 } },
      }),
    ],
  }),
  notes: (held) => [
    "Trust the two hooks with /hooks in Codex. Until then it starts no agent that has limits, and guards nothing.",
    ...(bansSearch(held) ? ["No hook sees Codex's web search, so .codex/config.toml switches it off."] : []),
  ],
};

/** A prompt stays readable, and its changes show line by line. */
function multiline(text: string): string {
  const lines = text.split("\n").map((line) => stringify({ line }).trim().slice('line = "'.length, -1));
  return `"""\n${lines.join("\n")}"""`;
}

function agentFile(settings: object, prompt: string, hasShell: boolean, comments: string[] = []): string {
  return [
    `# ${STAMP}`,
    ...comments,
    stringify(settings).trim(),
    `developer_instructions = ${multiline(prompt)}`,
    hasShell ? "" : "\n[features]\nshell_tool = false\n",
  ].join("\n");
}

/** An agent's file can take away the shell, but not the tool that edits files, web search or MCP servers. */
function gainsOf(original: Original, hasShell: boolean): string[] {
  return [
    ...(isFree(original, "Bash")
      ? []
      : [hasShell ? "an unguarded shell" : "the session's web and MCP tools"]),
    ...(canEdit(original) ? [] : ["edits to any file"]),
    ...freeUseOf(original, (tool) => !SHELL_AND_EDITS.includes(tool)),
  ];
}

function adviceFor({ prompt }: Original, has: (tool: string) => boolean): string[] {
  const reading = "Read and search files with cat, sed -n, rg and ls in the shell";
  return [
    ...(!has("Bash") && has("Read") ? [`${reading}, which passes nothing else.`] : []),
    ...(/\b(Grep|Glob)\b/.test(prompt) ? ["Grep here means rg, and Glob means rg --files."] : []),
    ...(has("Edit") && /\b(with|let|use) `?(Write|Edit)\b/.test(prompt)
      ? ["Write and Edit here mean apply_patch."]
      : []),
  ];
}

/** What the adapter lets the agent use, and what it gains all the same by the user's own settings. */
function limitsOf(original: Original, hooked: NonNullable<Writing["hooked"]>) {
  const { search, terminal } = usersSettings(hooked.project);
  const { tools, lost } = translateTools({ ...hooked.original, delegates: undefined }, TOOLS);
  const has = (tool: string) => tools?.includes(tool) ?? true;
  // A shell under only such guards can reach the web.
  const isLenient = original.tools
    .get("Bash")
    ?.every(({ by }) => typeof by === "object" && KIT_GUARDS.get(by.wiring?.hook) === "nothing");
  const offline = !has("WebSearch") && !(has("Bash") && isLenient);
  if (tools?.includes("WebSearch") && (search === "disabled" || (!search && bansSearch(hooked.all))))
    lost.push({ field: "WebSearch", reason: "switched off in .codex/config.toml" });
  const gains = [
    ...(offline && search && search !== "disabled"
      ? ["web search, which .codex/config.toml switches on"]
      : []),
    ...(terminal && !isFree(original, "Bash")
      ? ["unguarded input to a running command, by unified_exec_tty"]
      : []),
  ];
  return { has, lost, gains, held: { tools, offline: offline || undefined } };
}

export const codex = fileTarget({
  title: "Codex",
  location: LOCATIONS.codex,
  extension: ".toml",
  reserved: ["default"],
  carrier,
  unhookedNotes: [
    "Guards travel only to a project's own .codex/agents. Elsewhere every agent gets the session's tools.",
    "For read-only work there, start Codex with --sandbox read-only.",
  ],
  write(original, { name, hooked }) {
    const { description, fields, grant } = original.agent;
    // The shell is Codex's only way to read, so it goes only where the original cannot read at all.
    const hasShell = [...SHELLS, ...READING_TOOLS].some((tool) => original.tools.has(tool));
    const writes = ["Write", "Edit"].some((tool) => original.tools.has(tool));
    const model_reasoning_effort = EFFORTS.includes(fields.effort) ? fields.effort : undefined;
    const kept = model_reasoning_effort ? ["effort"] : [];
    const naming = { name, description: description.trim() ? description : name };
    const gains = gainsOf(original, hasShell);
    if (!hooked || gains.length === 0) {
      const settings = { ...naming, model_reasoning_effort, sandbox_mode: writes ? undefined : "read-only" };
      const { prompt, lost } = fitPrompt(original, { lost: [], advice: adviceFor(original, () => true) });
      if (!grant.all) lost.push({ field: "tools", reason: "every agent gets the session's tools" });
      return { text: agentFile(settings, prompt.trim() || name, hasShell), kept, lost, gains };
    }
    const { has, lost, ...limits } = limitsOf(original, hooked);
    const fitted = fitPrompt(original, { lost, isGuarded: true, advice: adviceFor(original, has) });
    const blank = { name: hooked.blank, description: BLANK.description, model_reasoning_effort };
    return {
      text: agentFile({ ...naming, ...CANNOT_START }, fitted.prompt.trim() || name, hasShell, WHY_IT_CANNOT),
      blank: agentFile(blank, BLANK.prompt, hasShell),
      kept,
      lost: [...lost, ...fitted.lost],
      ...limits,
    };
  },
});
