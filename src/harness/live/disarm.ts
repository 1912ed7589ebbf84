import type { Agent } from "../../client/agent.ts";
import { dispatchScope } from "../../client/handlers.ts";
import { hookConfig, type WiredHook } from "../../client/hook-config.ts";
import { permissionRules, type Settings } from "../../client/settings.ts";
import { parseToolRule } from "../../client/tools.ts";
import { withFrontmatter } from "../../core/frontmatter-text.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { isRecord } from "../../core/record.ts";
import { hookEnvironment } from "../environment.ts";
import { runsKit } from "../kit-hooks.ts";
import { asTheClient, forGuardsAlone } from "./as-the-client.ts";
import type { Guard } from "./guards.ts";
import { relayed } from "./relay.ts";
import { startCheckFields } from "./start-check.ts";
import { isTraceable, traced } from "./trace.ts";

/** Gives a path in the real project its place in the copy. */
type Relocate = (text: string) => string;

/** Only switches are kept, since any other setting may name a program. These ones start or fetch something. */
const DROPPED_SWITCH = /helper|refresh|export|plugin|marketplace|mcp/i;
/** These lead out of the scratch folders. */
const DROPPED_VARIABLE =
  /^(HOME|USERPROFILE|.*APPDATA|TMPDIR|TE?MP|XDG_.*|OTEL_.*|.*_PROXY|.*TELEMETRY.*|CLAUDE_CONFIG_DIR|.*_TRAFFIC)$/i;
/** These have a shell, an interpreter or git run code that no hook names. */
const LOADS_CODE =
  /^((BASH_)?ENV|BASH_FUNC.*|SHELLOPTS|PS4|ZDOTDIR|(DY)?LD_.*|GIT_.*|(NODE|BUN|_?JAVA(_TOOL)?)_OPTIONS|PERL5OPT|RUBYOPT|PYTHONSTARTUP)$/;
const SWITCH_VALUE = /^(\d+|true|false)$/;
const KEPT_FIELDS = ["name", "tools", "disallowedTools", "memory", "isolation", "background"];

/** Names the file that holds a hook, in the trace. */
export function sourceLabel({ agent, source }: WiredHook["origin"]): string {
  return agent ? "frontmatter" : source;
}

/**
 * The file's PreToolUse commands, traced, and no other hook. One more, which does nothing, shows
 * whether the client read these hooks at all. Our answer to the start-up check stays as it is.
 */
function tracedHooks({ hooks, written = [] }: Settings | Agent, guards: Guard[], relocate: Relocate) {
  const groups = hooks.filter(isTraceable).flatMap((hook) => {
    const guard = guards.find((guard) => guard.hooks.includes(hook));
    if (!guard) return [];
    const { command, args } = hook.handler;
    const relocated = { ...hook.handler, command: relocate(command), args: args?.map(relocate) };
    const [label, only] = [String(guard.id), hook.attachment?.hook];
    const handler = IS_WINDOWS
      ? relayed(relocated, label, only)
      : traced(asTheClient(relocated, runsKit(hook)), label, only);
    return { matcher: hook.matcher, hooks: [handler] };
  });
  const check = hookConfig(
    written.filter(({ event, handler }) => event === "PreSkillShellCommand" && dispatchScope(handler)),
  );
  if (!hooks[0] || groups.length === 0) return check;
  const source = sourceLabel(hooks[0].origin);
  const beacon = IS_WINDOWS ? relayed(undefined, source) : traced({ type: "command", command: ":" }, source);
  return { ...check, PreToolUse: [...groups, { hooks: [beacon] }] };
}

/** The client gets only the switches. The rest could name a shell or a helper, so it is for the guards alone. */
function disarmedEnv({ data, source }: Settings, relocate: Relocate): Record<string, string> {
  const given = Object.entries(isRecord(data.env) ? data.env : {})
    .filter(([name]) => /^[a-z_]\w*$/i.test(name) && !DROPPED_VARIABLE.test(name) && !LOADS_CODE.test(name))
    .map(([name, value]) => [name, relocate(`${value}`)]);
  const env = Object.entries(hookEnvironment({}, Object.fromEntries(given)));
  const switches = env.filter(([name, value]) => SWITCH_VALUE.test(value) && !/SHELL|PATH/.test(name));
  return { ...Object.fromEntries(switches), ...forGuardsAlone(source, env) };
}

export function disarmedSettings(settings: Settings, guards: Guard[], relocate: Relocate): string {
  const switches = Object.entries(settings.data).filter(
    ([key, value]) => typeof value === "boolean" && !DROPPED_SWITCH.test(key),
  );
  // Only these rules change which agents and tools there are.
  const deny = permissionRules(settings, "deny").filter((rule) => {
    const { tool, pattern } = parseToolRule(rule);
    return pattern === undefined || tool === "Agent";
  });
  return JSON.stringify({
    ...Object.fromEntries(switches),
    permissions: { deny },
    env: disarmedEnv(settings, relocate),
    hooks: tracedHooks(settings, guards, relocate),
  });
}

/** The agent with its tools, guards and start-up check, but no server, turn limit, or other skill or hook. */
export function disarmedAgent(agent: Agent, guards: Guard[], relocate: Relocate): string {
  const kept = Object.entries(agent.frontmatter?.data ?? {}).filter(([key]) => KEPT_FIELDS.includes(key));
  const hooks = tracedHooks(agent, guards, relocate);
  return withFrontmatter(
    { ...Object.fromEntries(kept), ...startCheckFields(agent), description: "Under test.", hooks },
    "",
  );
}
