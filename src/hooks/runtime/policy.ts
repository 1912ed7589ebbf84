import { join } from "node:path";
import * as v from "valibot";
import type { Attachment } from "../../client/attachments.ts";
import { MIB, readText } from "../../core/read-text.ts";
import { Refusal } from "../../core/refusal.ts";
import { type Field, mapOf, objectOf, type PolicyFields, strings } from "./fields.ts";
import { parseObject } from "./json.ts";

export interface PolicyFile<P> {
  /** `exempt` names the agents that this policy does not hold. */
  default: P & { exempt: string[] };
  agents: Map<string, P>;
}

const VERSION = 1;

function placeOf({ path }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ type, key }) => (type === "array" ? `[${key}]` : `.${key}`));
  return steps.join("").slice(1) || "the top level";
}

function checked<T>(schema: Field<T>, value: unknown): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  throw new Refusal(`${placeOf(issues[0])} ${issues[0].message}`);
}

/** Reads the text of a policy file, every entry of it. Throws a Refusal that names the fault. */
export function parsePolicyFile<P>(source: string, fields: PolicyFields<P>): PolicyFile<P> {
  const file = parseObject(source, "the file");
  if (typeof file.version === "number" && file.version > VERSION) {
    throw new Refusal(`version ${file.version} is newer than this hook reads; update create-claude-agent`);
  }
  const schema = objectOf({
    version: v.optional(v.literal(VERSION, `must be the number ${VERSION}`)),
    default: objectOf({ ...fields, exempt: strings }) as Field<PolicyFile<P>["default"]>,
    agents: mapOf(objectOf(fields)),
  });
  return checked(schema, file);
}

/** The policy in an agent's attachment. Throws a Refusal that names the fault. */
function parseAttachedPolicy<P>({ policy, fault }: Attachment, fields: PolicyFields<P>): P {
  if (fault) throw new Refusal(fault);
  return checked(objectOf<{ policy: P }>({ policy: objectOf(fields) }), { policy }).policy;
}

/** How a hook is attached to the caller. */
export interface Holders {
  session: boolean;
  own?: Attachment;
}

function reading<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Refusal(`cannot use the policy ${file}: ${(error as Error).message}. Ask the user to fix it`);
  }
}

/**
 * Every policy that holds the caller. An agent's own never lifts a guard on the session. A hook that is
 * no guard does work, such as running the tests, so there the agent's policy takes the session's place.
 */
export function loadPolicies<P>(
  hook: { name: string; folder: string; policy: PolicyFields<P>; event?: string },
  agent: string | undefined,
  { session, own }: Holders,
): { policy: P; file: string }[] {
  const file = join(hook.folder, `${hook.name}.policy.json`);
  const written = reading(file, () => {
    const text = readText(file, MIB);
    if (typeof text !== "string" && text.code !== "missing") throw new Refusal(text.message);
    return parsePolicyFile(typeof text === "string" ? text : "{}", hook.policy);
  });
  const shared = agent && written.default.exempt.includes(agent) ? [] : [{ policy: written.default, file }];
  const entry = agent === undefined ? undefined : written.agents.get(agent);
  const mine = entry
    ? { policy: entry, file }
    : own && { policy: reading(own.file, () => parseAttachedPolicy(own, hook.policy)), file: own.file };
  if (!mine) return shared;
  return session && (hook.event ?? "PreToolUse") === "PreToolUse" ? [mine, ...shared] : [mine];
}
