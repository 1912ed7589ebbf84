import { type Agent, isSkipped } from "../../client/agent.ts";
import { readAgentFolder } from "../../client/agent-folder.ts";
import { readAttachments } from "../../client/attachments.ts";
import { keysOf } from "../../client/frontmatter/blocks.ts";
import { editedText } from "../../client/frontmatter/edit.ts";
import { ownFields, START_CHECK } from "../../client/start-check.ts";
import { UserError } from "../../core/errors.ts";
import { setJson } from "../../core/json-edit.ts";
import type { Plan } from "../../core/plan.ts";
import { planAgents } from "../add-agents.ts";
import { withoutStartCheck } from "../edit/start-fields.ts";
import type { Install } from "../install.ts";
import { assertLoads, LOCAL_MEMORY_LINE } from "../items/agent.ts";
import { installContext } from "../items/context.ts";
import { findHookItem, renderHook } from "../items/hook.ts";
import type { Item } from "../items/item.ts";
import { agentNamed, presentNames } from "../present-agents.ts";
import { attachmentFile } from "../sync/attachments.ts";
import { withLine } from "../sync/lines.ts";
import { entryFor, policyPath } from "../sync/policies.ts";
import type { Change } from "./change.ts";
import { editedItem } from "./edit-item.ts";
import { type Resolved, resolveChange, type Subject } from "./resolve.ts";
import { refuseSecrets } from "./secrets.ts";
import { guardsIn, livePolicy, refuseSkipped } from "./subject.ts";

/** The items that an edit puts and drops. The agent's own file is already drafted. */
export interface Edit {
  put: Item[];
  drop: Item[];
  notes: string[];
}

/** The agent of this folder that `typed` names, with the policies that hold it today. */
export async function subjectNamed(install: Install, typed: string): Promise<Subject & { path: string }> {
  const files = await readAgentFolder(install.absolute("agents"), install.target.scope);
  const present = files.filter((file): file is Agent => !isSkipped(file));
  if (!present.some(({ name }) => name === typed)) refuseSkipped(install, files.filter(isSkipped), typed);
  const agent = agentNamed(install, typed, present);
  const hooks = Object.keys(guardsIn(install.lock.items, agent.name));
  const policyOf = (hook: string) => livePolicy(hook, install.target.claudeDir, agent.name);
  return {
    ...agent,
    fields: ownFields(agent.fields),
    path: install.relative(agent.file ?? ""),
    guards: Object.fromEntries(hooks.map((hook) => [hook, policyOf(hook)])),
    attachedMatchers: readAttachments(install.absolute("hooks"), agent.name)
      .filter(({ event }) => event === "PreToolUse")
      .map(({ matcher }) => matcher),
    isFromCatalog: Boolean(install.find("agent", agent.name)?.answers.template),
  };
}

/** A guard that is not part of an agent of ours is an item of its own, as `create-agent hook` makes it. */
function hookItems(install: Install, agent: { name: string; file: string }, guards: Resolved["guards"]) {
  const edit: Edit = { put: [], drop: [], notes: [] };
  for (const [hook, policy] of Object.entries(guards)) {
    const chain = install.lock.items.find(
      (item) => item.kind === "chain" && guardsIn([item], agent.name)[hook],
    );
    if (chain) {
      const hint = `Change the chain's file, then run create-agent update.`;
      throw new UserError("in-use", `The chain ${chain.name} decides whom ${agent.name} may start.`, hint);
    }
    const known = findHookItem(install, hook, agent.name);
    if (policy) edit.put.push(renderHook({ hook, agent, policy }, installContext(install), install).item);
    else if (known) edit.drop.push(known);
  }
  return edit;
}

/** A merge would keep what the user once added to a list that they have now replaced. */
function draftPolicies(
  install: Install,
  { name, guards: live }: Subject,
  items: Item[],
  { guards }: Resolved,
): void {
  for (const [hook, policy] of Object.entries(guardsIn(items, name))) {
    const [path, key] = entryFor(install, hook, name)
      ? [policyPath(hook), ["agents", name]]
      : [attachmentFile(hook, name), ["policy"]];
    const text = install.read(path);
    if (guards[hook] && live[hook] && text !== null) install.write(path, setJson(text, key, policy));
  }
}

function ignoreLocalMemory(install: Install): void {
  const { path, line } = LOCAL_MEMORY_LINE;
  if (install.target.scope === "project") install.write(path, withLine(install.read(path), line));
}

export async function draftEdit(install: Install, typed: string, change: Change): Promise<Edit> {
  refuseSecrets(install, change);
  const subject = await subjectNamed(install, typed);
  const { name, path } = subject;
  const others = await presentNames(install);
  const resolved = await resolveChange(subject, change, others);
  const owner = install.lock.items.find(({ kind, files }) => kind === "agent" && files[0]?.path === path);
  if (owner && owner.name !== name) {
    const message = `${install.shown(path)} was renamed from ${owner.name}, and its guards go by that name.`;
    throw new UserError(
      "refused",
      message,
      "Run create-agent update first, which moves them to the new one.",
    );
  }
  const isSeparate = (hook: string) => !owner || findHookItem(install, hook, name) !== undefined;
  const part = (separate: boolean) =>
    Object.fromEntries(Object.entries(resolved.guards).filter(([hook]) => isSeparate(hook) === separate));
  const edit = hookItems(install, { name, file: path }, part(true));
  if (owner) edit.put.push(await editedItem(install, owner, { ...resolved, guards: part(false) }));
  else if (resolved.fields.memory === "local") ignoreLocalMemory(install);

  const order = [...(keysOf(owner?.files[0]?.text ?? "") ?? []), ...Object.keys(START_CHECK.fields)];
  const current = install.read(path) ?? "";
  // The check shares these two fields, and comes back when the agent is wired.
  const isShared = "skills" in resolved.fields || "initialPrompt" in resolved.fields;
  const text = await editedText(
    isShared ? withoutStartCheck(current) : current,
    resolved,
    install.shown(path),
    order,
  );
  await assertLoads(name, text, Object.keys(resolved.fields));
  install.write(path, text);
  draftPolicies(install, subject, edit.put, resolved);
  return { ...edit, notes: resolved.notes };
}

export async function planEdit(install: Install, typed: string, change: Change): Promise<Plan> {
  const { put, drop, notes } = await draftEdit(install, typed, change);
  const also = put.map((item) => ({ item }));
  const plan = await planAgents(install, [], { mode: "update", also, drop });
  return { ...plan, notes: [...notes, ...plan.notes] };
}
