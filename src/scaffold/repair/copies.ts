// Hooks go by an agent's name, so an agent that was renamed or copied has our wiring and nothing attached.
import { asksForStartCheck } from "../../client/start-check.ts";
import { setJson } from "../../core/json-edit.ts";
import type { LiveAgent } from "../agent-files.ts";
import { shareRules } from "../house-rules/after-copy.ts";
import type { Install } from "../install.ts";
import type { HookUse } from "../items/item.ts";
import { attachedNow, attachmentFile } from "../sync/attachments.ts";
import { entryFor } from "../sync/policies.ts";

/** The name under which the lock knows the agent's file. */
export function recordedName({ lock }: Install, { path }: LiveAgent): string | undefined {
  const isOnIt = ({ agent }: HookUse) => agent?.file === path;
  return lock.items.find(({ hooks }) => hooks.some(isOnIt))?.hooks.find(isOnIt)?.agent?.name;
}

/** The agent that this one was before a rename, or the only one of ours that it can be a copy of. */
export function originalOf(install: Install, agent: LiveAgent, agents: LiveAgent[]): string | undefined {
  const twins = agents
    .filter(({ description, prompt }) => description === agent.description || prompt === agent.prompt)
    .filter((other) => other !== agent && recordedName(install, other) === other.name);
  return recordedName(install, agent) ?? (twins.length === 1 ? twins[0]?.name : undefined);
}

/** Gives each such agent the hooks and policies of its original. Returns what to tell the user. */
export function attachCopies(install: Install, agents: LiveAgent[]): string[] {
  const attached = attachedNow(install);
  const hooksOf = (name?: string) => attached.filter(({ agent }) => name !== undefined && agent === name);
  return agents.flatMap((agent) => {
    const { name, path, text } = agent;
    const recorded = recordedName(install, agent);
    const isCopy = recorded === undefined && hooksOf(name).length === 0 && asksForStartCheck(text);
    if (!isCopy && (recorded ?? name) === name) return [];
    const original = originalOf(install, agent, agents) ?? "";
    if (isCopy && hooksOf(original).length === 0)
      return `${install.shown(path)} has our wiring but no hook, so it will not start. Give it one with create-agent hook <hook> --agent <name>.`;
    const missing = hooksOf(original).filter(
      ({ script }) => install.read(attachmentFile(script, name)) === null,
    );
    for (const { script, isKit } of missing) {
      const attachment = install.read(attachmentFile(script, original)) ?? "";
      const entry = isKit && entryFor(install, script, original);
      install.write(
        attachmentFile(script, name),
        entry ? setJson(attachment, ["policy"], entry) : attachment,
      );
    }
    if (missing.length > 0) shareRules(install, original, { name, file: path });
    return missing.length > 0 ? `${name} now has the hooks of ${original}.` : [];
  });
}
