// Is any agent of ours, or the session, without a guard that it was given? A merge, a rename or a copy
// can leave the lock, the attachments, the frontmatter and the settings out of step.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AgentFile } from "../client/agent.ts";
import { type Attachment, attachedAgents, DISPATCHER, readAttachments } from "../client/attachments.ts";
import { skipsAgent } from "../client/guards.ts";
import { isOurHandler } from "../client/handlers.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { isStartCheck, START_CHECK } from "../client/start-check.ts";
import { hookOfScript, wiringOf } from "../client/wiring.ts";
import { frontmatterRows, type Row, settingsRows } from "../client/wiring-rows.ts";
import type { Place } from "../core/fault.ts";
import { quoted } from "../core/wording.ts";
import { type RecordedHooks, recordedHooks } from "./lock/recorded-hooks.ts";
import { fieldAt, type Repo } from "./repo.ts";

export interface Unguarded extends Place {
  /** Undefined where it is the session, or every agent. */
  agent?: string;
  why: string;
}

interface Folder extends RecordedHooks {
  repo: Repo;
  /** By agent, or undefined for the session. */
  attached: Map<string | undefined, Attachment[]>;
  /** The handlers in the committed settings, as written. A local file is in one clone only. */
  inSettings: WiredHook[];
}

function lacksRow(rows: Row[], written: WiredHook[]): boolean {
  const has = ({ event, matcher }: Row, command: string) =>
    written.some(
      ({ handler, ...hook }) =>
        hook.event === event &&
        hook.matcher === matcher &&
        "command" in handler &&
        handler.command === command,
    );
  return rows.some((row) => row.hooks.some(({ command }) => !has(row, command)));
}

const runs = (hooks: WiredHook[], script: string, name: string) =>
  hooks.some((hook) => wiringOf(hook.handler)?.script === script && !skipsAgent(hook, { name }));

/** Format 1 wired each hook twice, and kept its policy in a file that all agents shared. */
function whyFormat1IsOff({ repo, format, hooks, inSettings }: Folder, name: string, written: WiredHook[]) {
  for (const hook of format === undefined ? [] : written) {
    const { script } = wiringOf(hook.handler) ?? {};
    if (!script) continue;
    if (skipsAgent(hook, { name }))
      return `${hookOfScript(script)} is wired for another name than ${quoted(name)}`;
    if (repo.scope === "project" && !runs(inSettings, script, name))
      return `settings.json does not run ${hookOfScript(script)} for ${quoted(name)}, so it is off in a folder that is not trusted`;
    if (!hooks.some((use) => use.script === script && use.agent === name))
      return `The lock file does not record ${hookOfScript(script)} for ${quoted(name)}, as when a merge took one side`;
  }
  return undefined;
}

function whyUnguarded(folder: Folder, agent: AgentFile, recorded: string[]): string | undefined {
  const { name, fields } = agent;
  const [written, own] = [agent.written ?? agent.hooks, folder.attached.get(name) ?? []];
  const hasCheck = Boolean(fields.skills?.some(isStartCheck));
  if (!hasCheck && written.length + own.length + recorded.length === 0) return undefined;
  if (own.length === 0 && (hasCheck || written.some(({ handler }) => isOurHandler(handler))))
    return `${quoted(name)} has our wiring, but no hook is attached to that name, as after a rename or a copy`;
  const lost = recorded.find(
    (script) => !own.some((one) => one.script === script) && !runs(written, script, name),
  );
  if (lost) return `${quoted(name)} was given ${hookOfScript(lost)}, which is no longer attached to it`;
  if (own.length === 0) return whyFormat1IsOff(folder, name, written);
  const isChecked = hasCheck && fields.initialPrompt?.startsWith("/");
  return isChecked && !lacksRow(frontmatterRows(folder.repo.scope, own), written)
    ? undefined
    : `${quoted(name)} has hooks, but its frontmatter lacks our wiring, so from a subfolder it can start without them`;
}

function* sharedFaults({
  repo,
  attached,
  hooks,
  conflicted,
  inSettings,
  format,
}: Folder): Iterable<Unguarded> {
  const at = (path: string, why: string) => ({ path: join(repo.claudeDir, path), line: 1, why });
  for (const path of conflicted)
    yield {
      path,
      line: 1,
      why: "The lock holds merge conflict markers, so an agent may have lost its guard",
    };
  const session = attached.get(undefined) ?? [];
  for (const { script, agent, file } of hooks) {
    const isFormat1 = inSettings.some(({ handler }) => {
      const wiring = format === 1 ? wiringOf(handler) : undefined;
      return wiring?.script === script && wiring.agents === "session";
    });
    if (agent === undefined && !isFormat1 && !session.some((one) => one.script === script))
      yield {
        path: file,
        line: 1,
        why: `The session was given ${hookOfScript(script)}, which is no longer attached`,
      };
  }
  const all = [...attached.values()].flat();
  if (all.length === 0) return;
  if (lacksRow(settingsRows(repo.scope, all), inSettings))
    yield at(
      "settings.json",
      "This lacks a handler that the attached hooks need, so some calls never reach them",
    );
  const needed = [`hooks/${DISPATCHER}`, ...(all.length > session.length ? [START_CHECK.path] : [])];
  for (const path of needed.filter((one) => !existsSync(join(repo.claudeDir, one))))
    yield at(path, "This is missing, and the attached hooks depend on it");
}

export function unguardedIn(repo: Repo): Unguarded[] {
  const hooksFolder = join(repo.claudeDir, "hooks");
  const settings = repo.settings.find(({ file }) => file === join(repo.claudeDir, "settings.json"));
  const callers = [undefined, ...attachedAgents(hooksFolder)];
  const folder: Folder = {
    ...recordedHooks(repo.claudeDir),
    repo,
    attached: new Map(callers.map((agent) => [agent, readAttachments(hooksFolder, agent)])),
    inSettings: settings?.written ?? settings?.hooks ?? [],
  };
  const recorded = new Map<string | undefined, string[]>();
  for (const { agent, script } of folder.hooks) recorded.set(agent, [...(recorded.get(agent) ?? []), script]);
  const agents = repo.agents
    .filter(({ source }) => source === repo.scope)
    .flatMap((agent) => {
      const why = whyUnguarded(folder, agent, recorded.get(agent.name) ?? []);
      return why ? { ...fieldAt(agent, "name"), agent: agent.name, why } : [];
    });
  return [...sharedFaults(folder), ...agents];
}
