import { isDeepStrictEqual } from "node:util";
import { parseDocument } from "yaml";
import { type AgentText, blockOf, splitAgentText } from "../../client/frontmatter/blocks.ts";
import { markdownLaidOutLike, markdownMeaning } from "../../inspect/meaning/markdown.ts";
import { yamlMeaning } from "../../inspect/meaning/yaml.ts";
import { conflictBetween, joinMerged, type Merged, mergeFormatted, oneSided } from "./lines.ts";

const textOf = (parts: AgentText, key: string) => blockOf(parts, key)?.text ?? "";
const withoutComments = (block: string) => block.replace(/^(#.*)?\n/gm, "");

function isSameValue(a: string, b: string): boolean {
  const [first, second] = [parseDocument(a), parseDocument(b)];
  return first.errors.length + second.errors.length === 0 && isDeepStrictEqual(first.toJS(), second.toJS());
}

function mergeBlock(base: string, yours: string, ours: string): Merged {
  const settled = oneSided([base, yours, ours], yamlMeaning);
  if (settled) return settled;
  // The user only put comments or blank lines around it.
  const value = withoutComments(yours);
  if (base !== "" && yamlMeaning(value) === yamlMeaning(base) && yours.includes(value)) {
    return { live: yours.replace(value, () => ours) };
  }
  return isSameValue(yours, ours) ? { live: yours } : conflictBetween(yours, ours);
}

/** PowerShell follows Bash in the user's own list, so that it is no conflict, and no shell for an agent that lost its own. */
function withPowerShell(yours: AgentText, key: string, hasBashOnlyHook: boolean): string {
  const block = textOf(yours, key);
  const isWithheld =
    key === "tools" && (/\b(Bash|PowerShell)\b/.test(textOf(yours, "disallowedTools")) || hasBashOnlyHook);
  if (isWithheld || block.includes("PowerShell")) return block;
  return block.replace(
    /^( *- +)(["']?)Bash\2(?: +#.*)?$|^[^#\n]*?(["']?)\bBash\3(?![\w(])/m,
    (bash, item, _, quote) => (item ? `${bash}\n${item}PowerShell` : `${bash}, ${quote}PowerShell${quote}`),
  );
}

/** Merges the frontmatter by key, in the user's order, and the prompt by line. All three have `\n` line ends. */
export function mergeAgent(
  baseText: string,
  yourText: string,
  ourText: string,
  hasBashOnlyHook = false,
): Merged {
  const [base, yours, ours] = [baseText, yourText, ourText].map(splitAgentText);
  if (!base || !yours || !ours) return conflictBetween(yourText, ourText);
  const merged = (key: string): Merged => {
    const [was, now] = [textOf(base, key), textOf(ours, key)];
    const gainsPowerShell =
      /^(tools|disallowedTools)$/.test(key) && was !== now && was === now.replace(", PowerShell", "");
    return gainsPowerShell
      ? { live: withPowerShell(yours, key, hasBashOnlyHook) }
      : mergeBlock(was, textOf(yours, key), now);
  };
  const kept = yours.blocks.map((block, index) => {
    const isOverridden = yours.blocks.findLastIndex(({ key }) => key === block.key) !== index;
    return isOverridden ? { live: block.text } : merged(block.key);
  });
  const added = ours.blocks.filter(({ key }) => textOf(yours, key) === "").map(({ key }) => merged(key));
  const beforeHooks = yours.blocks.at(-1)?.key === "hooks" ? -1 : kept.length;
  const [, fence = "", prompt = ""] = yours.rest.match(/^(.*\n?)([\s\S]*)$/) ?? [];
  const promptOf = ({ rest }: AgentText) => rest.slice(rest.indexOf("\n") + 1);
  return joinMerged([
    { live: yours.opening },
    ...kept.toSpliced(beforeHooks, 0, ...added),
    { live: fence.replace(/\n?$/, "\n") },
    mergeFormatted([promptOf(base), prompt, promptOf(ours)], markdownMeaning, (text) =>
      markdownLaidOutLike(`${promptOf(base)}\n${promptOf(ours)}`, text),
    ),
  ]);
}
