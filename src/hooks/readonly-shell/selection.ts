import type { Goals } from "../../programs/allowing/rule.ts";
import { allowRuleOf } from "../../programs/registry.ts";
import type { Word } from "../../shell/types.ts";
import { whyGoalsWrite } from "./goals.ts";

/** Ends a pattern in place of `*`, for a script that would take a bare word for one more script to run. */
export const SELECTION = " <selection>";

// biome-ignore format: a table
const CHOOSING: Goals = {
  flags: ["--", "--run", "--force", "--continue", "--affected", "--coverage", "--quiet", "--silent", "--verbose", "--runInBand"],
  valued: ["-t", "-F", "--filter", "--grep", "--testNamePattern", "--reporter", "--concurrency", "--output-logs"],
  setting: /^--watch(All)?=false$|^(?!-)[\w@-]*[./][\w@./-]*$/,
};

/** Why these words could do more than choose packages, files and tests. */
export function whyNotSelection(tool: string, added: Word[]): string | undefined {
  const { ownOptions, selectors } = allowRuleOf(tool);
  const dashes = added.findIndex(({ known, text }) => known && text === "--");
  // npm drops an option that it does not know, and hands its value to the script as a bare word.
  const own = !ownOptions ? 0 : dashes < 0 ? added.length : dashes;
  return (
    whyGoalsWrite({ ...CHOOSING, valued: selectors?.valued }, [tool], added.slice(0, own)) ??
    whyGoalsWrite(CHOOSING, [tool], added.slice(own))
  );
}
