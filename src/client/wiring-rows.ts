// Where our handlers stand. The groups are always the same ones in the same order, and each is either
// empty or filled in one way, so two branches that add different hooks never change a line differently.
import type { WiringScope } from "./attached.ts";
import type { HookEvent } from "./events.ts";
import { DISPATCH, NEEDS_NODE } from "./handlers.ts";
import type { CommandHandler } from "./hook-handler.ts";
import { matching, readMatcher } from "./matcher.ts";
import { READING_TOOLS, SHELL_TOOLS, WRITE_TOOLS } from "./tools.ts";

/** One matcher group. */
export interface Row {
  event: HookEvent;
  matcher?: string;
  hooks: CommandHandler[];
}

/** One hook on one caller. */
export interface RowUse {
  event: string;
  matcher?: string;
  /** Undefined for the whole session. */
  agent?: unknown;
}

const RUNNING = [...SHELL_TOOLS, "Agent"];
const USUAL = [...RUNNING, ...WRITE_TOOLS, ...READING_TOOLS];

interface Family {
  matcher: string;
  concerns(use: RowUse): boolean;
}

function family(tools: string[]): Family {
  return { matcher: tools.join("|"), concerns: ({ matcher }) => matching(matcher, tools).length > 0 };
}

/** Every other tool. A matcher also sees Agent under its former name. */
function allBut(tools: string[]): Family {
  const names = tools.includes("Agent") ? [...tools, "Task"] : tools;
  return {
    matcher: `^(?!(${names.join("|")})$)`,
    concerns(use) {
      const matcher = readMatcher(use.matcher);
      return matcher.kind !== "names" || matcher.names.some((name) => !names.includes(name));
    },
  };
}

const BEFORE = [family(RUNNING), family(WRITE_TOOLS), family(READING_TOOLS), allBut(USUAL)];
const AFTER = [family(WRITE_TOOLS), allBut(WRITE_TOOLS)];

/** For settings.json, settings.local.json or a plugin's hooks.json, given every hook of that scope. */
export function settingsRows(scope: WiringScope, uses: RowUse[]): Row[] {
  const agents = uses.filter(({ agent }) => agent !== undefined);
  const session = uses.filter(({ agent }) => agent === undefined);
  const row = (event: HookEvent, handler: CommandHandler, among: RowUse[], tools?: Family): Row => ({
    event,
    ...(tools && { matcher: tools.matcher }),
    hooks: among.some((use) => use.event === event && (tools?.concerns(use) ?? true)) ? [handler] : [],
  });
  const dispatch = DISPATCH[scope];
  // The dispatcher has to see an agent being started, answer its start-up check, and keep its edits off its guards.
  const starts = agents.flatMap(({ event }) => [
    { event: "PreToolUse", matcher: "Agent|Write" },
    { event: "PreSkillShellCommand" },
    ...(event === "Stop" ? [{ event: "SubagentStop" }] : []),
  ]);
  const all = [...uses, ...starts];
  return [
    ...BEFORE.map((tools) => row("PreToolUse", dispatch, all, tools)),
    ...BEFORE.map((tools) => row("PreToolUse", NEEDS_NODE, session, tools)),
    row("PreSkillShellCommand", dispatch, all),
    ...AFTER.map((tools) => row("PostToolUse", dispatch, all, tools)),
    row("UserPromptSubmit", dispatch, all),
    row("UserPromptSubmit", NEEDS_NODE, session),
    row("Stop", dispatch, all),
    row("SubagentStop", dispatch, all),
    row("SessionStart", dispatch, all),
  ];
}

/**
 * For the frontmatter of an agent with the hooks `uses`, which is all that the client reads from a
 * subfolder of a fresh clone. Only a custom hook on an unusual tool makes one agent's differ from another's.
 */
export function frontmatterRows(scope: WiringScope, uses: RowUse[]): Row[] {
  const dispatch = DISPATCH[scope];
  const onTools = (event: HookEvent, tools: string[], hooks: CommandHandler[]): Row => {
    const needsAll = uses.some((use) => use.event === event && allBut(tools).concerns(use));
    return { event, matcher: needsAll ? "*" : tools.join("|"), hooks };
  };
  return [
    onTools("PreToolUse", USUAL, [dispatch, NEEDS_NODE]),
    { event: "PreSkillShellCommand", hooks: [dispatch] },
    onTools("PostToolUse", WRITE_TOOLS, [dispatch]),
    { event: "UserPromptSubmit", hooks: [dispatch] },
    { event: "Stop", hooks: [dispatch] },
  ];
}
