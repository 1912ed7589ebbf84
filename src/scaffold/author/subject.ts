import { join } from "node:path";
import { type Agent, findSkipped, isSkipped, type SkippedAgent } from "../../client/agent.ts";
import { parseAgent } from "../../client/agent-file.ts";
import { parseJsonDocument } from "../../client/json-file.ts";
import { skippedAgentError } from "../../client/typed-agent.ts";
import { UserError } from "../../core/errors.ts";
import { readExactText } from "../../core/exact-text.ts";
import { isRecord, rowOf } from "../../core/record.ts";
import { policyFault } from "../../hooks/kit.ts";
import type { Install } from "../install.ts";
import { type Item, type Policy, usesOf } from "../items/item.ts";
import { attachmentFile } from "../sync/attachments.ts";
import { policyPath } from "../sync/policies.ts";
import type { Guards } from "./change.ts";
import type { Subject } from "./resolve.ts";

/** Says why, if the agent that `typed` names is in a file that Claude Code passes over. */
export function refuseSkipped({ target }: Install, files: SkippedAgent[], typed: string): void {
  const skipped = findSkipped(files, typed);
  if (skipped) throw skippedAgentError("invalid-agent", target.projectDir, skipped);
}

async function loadedAgent(text: string, file: string): Promise<Agent> {
  const agent = await parseAgent(text, { file, source: "project" });
  if (!isSkipped(agent)) return agent;
  const message = `Claude Code would skip ${file}: ${agent.reason.message}.`;
  throw new UserError("invalid-agent", message, "Nothing was written. Correct that, then run this again.");
}

/** The kit's hooks in `items` that are on the agent `name`, with the policies that we wrote. */
export function guardsIn(items: Item[], name: string): Guards {
  const uses = usesOf(items).filter(({ agent, policy }) => policy && agent?.name === name);
  return Object.fromEntries(uses.map(({ script, policy = {} }) => [script.replace(/\.cjs$/, ""), policy]));
}

/** An agent that is rendered, and not written yet. */
export async function renderedSubject(item: Item): Promise<Subject> {
  const { path = "", text = "" } = item.files[0] ?? {};
  return { ...(await loadedAgent(text, path)), guards: guardsIn([item], item.name), isFromCatalog: true };
}

function checkedPolicies(
  hook: string,
  file: string,
  asPolicyFile: (text: string) => string,
): Policy | undefined {
  const text = readExactText(file);
  if (text === null) return undefined;
  const fault = policyFault(hook, parseJsonDocument(text).fault ? text : asPolicyFile(text));
  if (!fault) return parseJsonDocument(text).data;
  throw new UserError(
    "invalid-policy",
    `${file}: ${fault}.`,
    "Nothing was written. Correct that file first.",
  );
}

/** The policy of its own by which `hook` judges `agent` today, the user's edits included. */
export function livePolicy(hook: string, claudeDir: string, agent: string): Policy {
  const shared = checkedPolicies(hook, join(claudeDir, policyPath(hook)), (text) => text);
  const attached = checkedPolicies(hook, join(claudeDir, attachmentFile(hook, agent)), (text) =>
    JSON.stringify({ agents: { [agent]: parseJsonDocument(text).data.policy } }),
  );
  const entry = isRecord(shared?.agents) ? rowOf(shared.agents, agent) : undefined;
  const policy = entry ?? (attached ? attached.policy : shared?.default);
  return isRecord(policy) ? policy : {};
}
