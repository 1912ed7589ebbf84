import type { AgentFile } from "../client/agent.ts";
import { EVENTS, type HookEvent } from "../client/events.ts";
import { isInForce } from "../client/settings.ts";
import { writeAccess } from "../client/write-access.ts";
import { groupBy } from "../core/group-by.ts";
import { remembered } from "../core/remembered.ts";
import type { CheckedHook } from "./checked-hook.ts";
import type { Repo } from "./repo.ts";
import type { Exit } from "./script/facts.ts";
import type { CodePiece } from "./script/hook-code.ts";
import { type Entry, type ObjectValue, possible, stringOf } from "./script/values.ts";

/** Words with which scripts say no. */
export const REFUSAL =
  /block|den(y|ied)|refus|reject|forbid|prohibit|disallow|not (be )?(allowed|permitted)|protected|dangerous|violat|\b(never|must not|may not|do not|don't|instead)\b|\bonly .* (allowed|permitted)/i;

/** Whether a block on this event keeps something from happening. */
export function canPrevent(event: HookEvent): boolean {
  return Boolean(EVENTS[event].block) && !event.startsWith("PostTool");
}

/** The objects that a program prints as its answer. */
export function answers({ prints }: CodePiece): ObjectValue[] {
  return [...new Set(prints.flatMap(({ stream, objects }) => (stream === "stdout" ? objects : [])))];
}

/** The entry for `key` in an answer or in its `hookSpecificOutput`. */
export function answerEntry({ entries }: ObjectValue, key: string): Entry | undefined {
  return entries.get("hookSpecificOutput")?.object?.entries.get(key) ?? entries.get(key);
}

export function decides(answer: ObjectValue): boolean {
  return Boolean(answerEntry(answer, "permissionDecision") ?? answerEntry(answer, "decision"));
}

/** The words that a program may give as a decision, wherever in an object they stand. */
export const decisionsOf = remembered(({ objects }: CodePiece) =>
  objects.flatMap(({ entries }) => {
    const inner = entries.get("hookSpecificOutput")?.object?.entries ?? [];
    return [...entries, ...inner, ...(new Map(inner).get("decision")?.object?.entries ?? [])]
      .filter(([key]) => /decision$|^behavior$/i.test(key))
      .flatMap(([, { value, at }]) => possible(value).map((option) => ({ word: stringOf(option), at })));
  }),
);

/** Whether the program holds JSON that refuses, well formed or not. */
export function refusesInJson(program: CodePiece): boolean {
  const words = decisionsOf(program).map(({ word }) => word);
  const isUnclear = words.length === 0 || words.includes(undefined);
  return /\b(deny|block|ask)\b/i.test(
    isUnclear && /decision|behavior/i.test(program.words) ? program.words : words.join(" "),
  );
}

/** The exits that may be a verdict: those before the script reads its input cannot. */
export function exitsAfterInput({ exits, stdinReads: [read] }: CodePiece): Exit[] {
  return exits.filter(({ order }) => !read || order > read.order);
}

/** Whether the hook does nothing that keeps Claude from harm, so that its failing to start is a nuisance and no more. */
export function guardsNothing(hook: CheckedHook): boolean {
  return !blocks(hook) && !(/^(PreToolUse|PermissionRequest)$/.test(hook.event) && mayBlock(hook));
}

export function refuses(program: CodePiece): boolean {
  return refusesInJson(program) || program.exits.some(({ code }) => code === 2);
}

/** Whether the handler's code is seen to refuse something. */
export function blocks({ wiring, programs }: CheckedHook): boolean {
  return wiring?.guard || programs.some(refuses);
}

/** Programs whose work is plain to see, and paths, which are read as scripts. */
const UTILITIES =
  /^(echo|printf|cat|jq|tee|date|true|:|exit|cd|mkdir|touch|logger|git|read|head|tail|cut|tr|sed|basename|pwd|osascript|notify-send|sh|bash|node|python3?|\[|test)$|\//;

/** Whether it refuses something, or runs code that we cannot read and so may. */
export function mayBlock(hook: CheckedHook): boolean {
  const { handler, programs, scripts } = hook;
  if (handler.type !== "command" || handler.onFailure === "block" || blocks(hook)) return true;
  const [inline] = hook.args || hook.wiring ? [] : programs;
  const isSeenThrough = (name: string) =>
    UTILITIES.test(name) || scripts.some(({ interpreter }) => interpreter === name);
  return (
    programs.length < scripts.length + (inline ? 1 : 0) ||
    programs.length === 0 ||
    hook.unfollowed.length > 0 ||
    programs.some(
      ({ exits, isUnread }) =>
        isUnread || exits.some(({ code, isImplicit }) => code === undefined && !isImplicit),
    ) ||
    Boolean(inline?.shell?.commands.some(({ words }) => !isSeenThrough(words[0]?.value ?? "")))
  );
}

const byOwner = remembered((repo: Repo) => {
  const dropped = new Set(repo.settings.flatMap((file) => (isInForce(file) ? [] : file.file)));
  const loaded = repo.hooks.filter(({ origin }) => !origin.skill && !dropped.has(origin.file ?? ""));
  return groupBy(loaded, ({ agent }) => agent);
});

/** The hooks in an agent's frontmatter or, without an agent, those of the settings files that load. */
export function hooksIn(repo: Repo, agent?: AgentFile): CheckedHook[] {
  return byOwner(repo).get(agent) ?? [];
}

const accessIn = remembered((repo: Repo) => remembered((agent: AgentFile) => writeAccess(repo.setup, agent)));
const byHandler = remembered((repo: Repo) => new Map(repo.hooks.map((hook) => [hook.handler, hook])));

/**
 * Whether a hook holds this agent's calls of a tool. Beyond the wiring, its code must be able to refuse,
 * and one that the whole session shares must be ours or name the agent.
 */
export function isGuarded(repo: Repo, agent: AgentFile, tool: string): boolean {
  if (repo.hooks.length === 0) return false;
  const isFor = ({ agent: owner, wiring, command, programs }: CheckedHook) =>
    owner ||
    wiring ||
    [command, ...programs.map(({ words }) => words)].some((text) =>
      text.split(/[^\w-]+/).includes(agent.name),
    );
  const access = accessIn(repo)(agent).tools.find((granted) => granted.tool === tool);
  const hooks = access?.held ? access.hooks.flatMap(({ handler }) => byHandler(repo).get(handler) ?? []) : [];
  return hooks.some((hook) => mayBlock(hook) && isFor(hook));
}

/** A Stop hook in frontmatter gets SubagentStop in a subagent. */
const ownEvents = ({ event, agent }: CheckedHook): HookEvent[] =>
  agent && event === "Stop" ? [event, "SubagentStop"] : [event];

const byScript = remembered((repo: Repo) => {
  const events = new Map<string, Set<HookEvent>>();
  for (const hook of repo.hooks)
    for (const { path } of hook.scripts)
      events.set(path, new Set([...(events.get(path) ?? []), ...ownEvents(hook)]));
  return events;
});

/** The events that reach the hook's script, through this hook or any other. */
export function eventsOf(hook: CheckedHook, repo: Repo): HookEvent[] {
  const shared = hook.scripts.flatMap(({ path }) => [...(byScript(repo).get(path) ?? [])]);
  return [...new Set([...ownEvents(hook), ...shared])];
}
