// What a handler of ours runs, and the command that runs one hook with no dispatcher. Format 1 wired each hook so,
// which repos keep until `update`. An export still does where it can bring no dispatcher.
import { remembered } from "../core/remembered.ts";
import { shellQuote } from "../core/shell-quote.ts";
import type { WiringScope } from "./attached.ts";
import { type Attachment, isGuard } from "./attachments.ts";
import type { HookHandler } from "./hook-handler.ts";

/** What one of our handler commands does. */
export interface Wiring {
  /** A file in the hooks folder. */
  script: string;
  /** The program that runs the script. */
  runner: string;
  /** Whose hooks folder holds the script. */
  scope: WiringScope;
  /** The callers that it runs for. */
  agents: string[] | "session";
  /** Whether a failure to run blocks the call. */
  guard: boolean;
}

/** Each leaves the script's path in "$d/$h". */
const LOCATE = {
  // The client's project folder is wherever it was started, so walk up, but never out of the repo or
  // past the hook's policy. A worktree without the script borrows its main checkout's.
  project: (script: string) => [
    `h=.claude/hooks/${script}`,
    "d=${CLAUDE_PROJECT_DIR:-$PWD}",
    'until [ -f "$d/$h" ] || [ -e "$d/.git" ] || [ -f "$d/${h%.*}.policy.json" ] || [ "$d" = "${d%/*}" ]',
    "do d=${d%/*}",
    "done",
    '[ -f "$d/$h" ] || [ ! -f "$d/.git" ] || { d=$(git -C "$d" rev-parse --path-format=absolute --git-common-dir)',
    "d=${d%/.git}",
    "}",
  ],
  user: (script: string) => [`h=hooks/${script}`, "d=${CLAUDE_CONFIG_DIR:-$HOME/.claude}"],
  plugin: (script: string) => [`h=hooks/${script}`, "d=$CLAUDE_PLUGIN_ROOT"],
};

/** How a caller's name stands in the text of a payload. */
export const callerText = (agent: string) => `"agent_type":${JSON.stringify(agent)}`;

/** A hook of ours is named after its script. */
export const hookOfScript = (script: string) => script.replace(/\.\w+$/, "");

/** Neither `matcher` nor `if` can see the caller, so the shell tests the payload before anything heavy starts. */
function callerTest(agents: string[]): string[] {
  const patterns = agents.map((agent) => `*${shellQuote(callerText(agent))}*`);
  return ["p=$(cat) || read -r p", `case $p in ${patterns.join("|")}) ;; *) exit 0;; esac`];
}

export function wiringCommand({ script, runner, scope, agents, guard }: Wiring): string {
  const feed = agents === "session" ? "" : 'printf %s "$p" | ';
  // Both variables can double Node's start-up, and a guard needs neither.
  const lean = guard && runner === "node" ? "NODE_OPTIONS= NODE_EXTRA_CA_CERTS= " : "";
  return [
    ...(agents === "session" ? [] : callerTest(agents)),
    ...LOCATE[scope](script),
    `[ -f "$d/$h" ] || { echo "The hook $h is missing. Restore it." >&2; exit ${guard ? 2 : 1}; }`,
    `${feed}${lean}${runner} "$d/$h"${guard ? " || exit 2" : ""}`,
  ].join("; ");
}

function readAgents(command: string): string[] {
  const quoted = command
    .replaceAll("'\\''", "'")
    .matchAll(/\*'"agent_type":("(?:[ !#-[\]-\uffff]|\\["\\bfnrt]|\\u[\da-f]{4})*")'\*/g);
  return [...quoted].map(([, name = ""]) => JSON.parse(name));
}

/** `hook` is the script's name without its ending. */
export type ReadWiring = Wiring & { hook: string };

/** What `command` does, if it is one of ours to the letter. */
export function readWiring(command: string): ReadWiring | undefined {
  const [, folder, script] = command.match(/(?:^|; )h=(\.claude\/)?hooks\/([\w.-]+); /) ?? [];
  if (!script) return undefined;
  const [, runner, guard] =
    command.match(/(?:; \}; |"\$p" \| )(?:NODE_\w+= ){0,2}(\w[\w -]{0,40}) "\$d\/\$h"( \|\| exit 2)?$/) ?? [];
  if (!runner) return undefined;
  const wiring: Wiring = {
    script,
    runner,
    scope: folder ? "project" : command.includes("; d=$CLAUDE_PLUGIN_ROOT;") ? "plugin" : "user",
    agents: command.startsWith("p=") ? readAgents(command) : "session",
    guard: Boolean(guard),
  };
  return wiringCommand(wiring) === command ? { ...wiring, hook: hookOfScript(script) } : undefined;
}

const standIns = new WeakMap<HookHandler, ReadWiring>();

/** A copy of our handler that stands for one of the hooks that it runs. */
export function standingFor(handler: HookHandler, scope: WiringScope, attachment: Attachment): HookHandler {
  const { hook, script, agent, custom } = attachment;
  // No hook of the kit is given longer.
  const copy = { ...handler, timeout: Math.max(custom?.timeout ?? 0, 600) };
  const agents = agent === undefined ? "session" : [agent];
  standIns.set(copy, {
    hook,
    script,
    scope,
    agents,
    runner: custom?.runner ?? "node",
    guard: isGuard(attachment),
  });
  return copy;
}

/** Remembered, since one settings hook is asked about for every agent. */
export const wiringOf = remembered(
  (handler: HookHandler) =>
    standIns.get(handler) ?? (handler.type === "command" ? readWiring(handler.command) : undefined),
);
