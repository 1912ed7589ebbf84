import { parseJsonDocument } from "../../client/json-file.ts";
import { jsonText } from "../../core/json-text.ts";
import { isRecord } from "../../core/record.ts";
import type { Merged, Sides } from "./lines.ts";
import { mergePolicy } from "./policy.ts";

/**
 * Merges a house rule by its keys, as a policy is, for when its lines do not line up. Undefined where
 * entries were added or removed, since they have no names to pair them by.
 */
export function mergeRule(sides: Sides): Merged | undefined {
  const [base = {}, yours = {}, ours = {}] = sides.map((text) => parseJsonDocument(text).data);
  const [before = [], edited = [], fitted = []] = [base, yours, ours].map(({ match }) =>
    Array.isArray(match) && match.every(isRecord) ? match : [],
  );
  if (before.length === 0 || edited.length !== before.length || fitted.length !== before.length)
    return undefined;
  const match = before.map((entry, at) => mergePolicy(entry, edited[at] ?? {}, fitted[at] ?? {}));
  const [from = {}, mine = {}, to = {}] = [base, yours, ours].map(({ examples }) =>
    isRecord(examples) ? examples : {},
  );
  return {
    live: jsonText({ ...mergePolicy(base, yours, ours), match, examples: mergePolicy(from, mine, to) }),
  };
}
