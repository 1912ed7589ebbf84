import { parseDocument } from "yaml";
import { isSkipped } from "../../client/agent.ts";
import { parseAgent } from "../../client/agent-file.ts";
import { RULES_FOLDER } from "../../hooks/shared/rules-folder.ts";
import { meaningOf } from "../../inspect/meaning/meaning.ts";
import { yamlMeaning } from "../../inspect/meaning/yaml.ts";
import { isAgentFile } from "../items/item.ts";
import { mergeAgent } from "./agent.ts";
import { conflictBetween, joinMerged, type Merged, mergeFormatted, type Sides } from "./lines.ts";
import { mergeRule } from "./rule.ts";

const isRuleFile = (path: string) => path.startsWith(`hooks/${RULES_FOLDER}/`) && path.endsWith(".json");

async function stillWorks(path: string, text: string): Promise<boolean> {
  if (isAgentFile(path)) return !isSkipped(await parseAgent(text, { file: path, source: "project" }));
  return !path.endsWith(".yaml") || parseDocument(text).errors.length === 0;
}

/** The user is told to add cases at the end, where we may add one too. Both can stand. */
function mergeCases(sides: Sides, merge: (sides: Sides) => Merged): Merged {
  const merged = merge(sides);
  if (merged.marked === undefined) return merged;
  const [base, yours, ours] = sides;
  const [before = [], cases = []] = [base, yours].map((text) => text.split(/^(?= {2}- )/m));
  const added = cases.splice(before.length).filter((one) => !ours.includes(one));
  // Only where the last of ours is still in its place is all that follows the user's own.
  if (!cases.at(-1)?.startsWith(before.at(-1) ?? "")) return merged;
  const retried = merge([base, cases.join(""), ours]);
  return retried.marked === undefined ? joinMerged([retried, { live: added.join("") }]) : merged;
}

/** All three texts have `\n` line ends. */
export async function mergeFile(
  path: string,
  base: string,
  yours: string,
  ours: string,
  hasBashOnlyHook = false,
): Promise<Merged> {
  const unformatted = path.endsWith(".yaml") ? yamlMeaning : undefined;
  const byLine = (sides: Sides) => mergeFormatted(sides, (text) => meaningOf(path, text), unformatted);
  const merged = path.endsWith(".md")
    ? mergeAgent(base, yours, ours, hasBashOnlyHook)
    : path.endsWith(".test.yaml")
      ? mergeCases([base, yours, ours], byLine)
      : byLine([base, yours, ours]);
  if (merged.marked !== undefined && isRuleFile(path)) return mergeRule([base, yours, ours]) ?? merged;
  return (await stillWorks(path, merged.live)) ? merged : conflictBetween(yours, ours);
}
