import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentFile } from "../client/agent.ts";
import { isToolEvent } from "../client/events.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { matching } from "../client/matcher.ts";
import type { Settings } from "../client/settings.ts";
import type { Skill } from "../client/skills.ts";
import { TOOLS } from "../client/tools.ts";
import { type ReadWiring, wiringOf } from "../client/wiring.ts";
import type { Place } from "../core/fault.ts";
import type { Target } from "../core/scope.ts";
import { type FollowContext, followCommand, type HookCode } from "./script/follow.ts";
import { withParsers } from "./script/parsers.ts";

/** A wired handler, with the code that it runs. */
export interface CheckedHook extends WiredHook, HookCode {
  /** The agent whose frontmatter holds it. */
  agent?: AgentFile;
  /** Empty unless the handler's type is `command`. */
  command: string;
  /** Set in the exec form, which has no shell. */
  args?: string[];
  /** Set when the command is one that we generate. */
  wiring?: ReadWiring;
  /** The built-in tools that its matcher fires for. */
  tools: string[];
  place(key?: string): Place;
}

type Loaded = Target & { agents: AgentFile[]; settings: Settings[]; skills: Skill[] };

function codeOf(hook: WiredHook, repo: Loaded, cache: FollowContext["cache"]) {
  const { handler, origin } = hook;
  if (handler.type !== "command") return { command: "", programs: [], scripts: [], unfollowed: [] };
  const { command, args } = handler;
  const { projectDir, claudeDir } = repo;
  const isShared = origin.source === "project" || origin.source === "local";
  const context: FollowContext = {
    cache,
    projectDir,
    root: repo.scope === "project" ? projectDir : undefined,
    places: {
      // A user's or a plugin's hook runs in projects that we cannot see.
      CLAUDE_PROJECT_DIR: isShared ? projectDir : undefined,
      ROOT: isShared ? projectDir : undefined,
      CLAUDE_PLUGIN_ROOT: origin.pluginRoot ?? origin.skillRoot,
      HOME: process.env.HOME || homedir(),
    },
  };
  // Finding a line parses the whole file again, and most hooks never need theirs.
  const place = {
    path: origin.file ?? "",
    entry: hook.path.join(),
    get line() {
      return hook.line("command");
    },
  };
  const wiring = wiringOf(handler);
  if (handler.shell === "powershell") return { command, args, programs: [], scripts: [], unfollowed: [] };
  if (!wiring) return { command, args, ...followCommand(command, args, place, context) };
  const [runner = "", ...options] = wiring.runner.split(" ");
  const script = join(
    hook.attachment?.folder ?? join(origin.pluginRoot ?? claudeDir, "hooks"),
    wiring.script,
  );
  return { command, wiring, ...followCommand(runner, [...options, script], place, context) };
}

export function checkedHooks(repo: Loaded): Promise<CheckedHook[]> {
  const cache = new Map();
  const matched = new Map<string | undefined, string[]>();
  function toolsOf({ event, matcher }: WiredHook): string[] {
    if (!isToolEvent(event)) return [];
    const tools = matched.get(matcher) ?? matching(matcher, [...TOOLS.keys()]);
    matched.set(matcher, tools === "slow" ? [] : tools);
    return matched.get(matcher) ?? [];
  }
  const check = (hook: WiredHook, agent?: AgentFile): CheckedHook => ({
    ...hook,
    ...codeOf(hook, repo, cache),
    agent,
    tools: toolsOf(hook),
    place: (key) => ({
      path: hook.origin.file ?? "",
      line: hook.line(key),
      entry: hook.path.slice(0, key === "matcher" ? -2 : undefined).join(),
    }),
  });
  // The work starts again for each parser that it needs.
  const done = new Map<WiredHook, CheckedHook>();
  function checkOnce(hook: WiredHook, agent?: AgentFile): CheckedHook {
    const checked = done.get(hook) ?? check(hook, agent);
    done.set(hook, checked);
    return checked;
  }
  return withParsers(() => [
    ...[...repo.settings, ...repo.skills].flatMap(({ hooks }) => hooks.map((hook) => checkOnce(hook))),
    ...repo.agents.flatMap((agent) => agent.hooks.map((hook) => checkOnce(hook, agent))),
  ]);
}
