import { entriesOf } from "../../core/files-below.ts";
import { RULES_FOLDER, RULES_HOOK } from "../../hooks/shared/rules-folder.ts";
import type { Install } from "../install.ts";
import { installContext } from "../items/context.ts";
import { renderHook } from "../items/hook.ts";
import { filesByPath, type Item, type Rendered, usesOf } from "../items/item.ts";
import { answersOf } from "../items/renderers.ts";
import { renderRule } from "../items/rule.ts";
import { RULE_ANSWERS } from "./answers.ts";

/** What must be written so that the rules which stay still hold once `drop` is gone. */
export async function rulesAfterRemoval(install: Install, drop: Item[]): Promise<Rendered[]> {
  const kept = install.lock.items.filter((item) => !drop.includes(item));
  const [dropped, recorded] = [filesByPath(drop), filesByPath(install.lock.items)];
  const put: Rendered[] = [];
  for (const item of kept.filter(({ kind }) => kind === "rule")) {
    const answers = answersOf(install, item, RULE_ANSWERS);
    const agents = answers.agents?.filter(({ file }) => !dropped.has(file));
    if (agents?.length !== answers.agents?.length)
      put.push(await renderRule(item.name, { ...answers, agents }, installContext(install)));
  }
  const folder = `hooks/${RULES_FOLDER}`;
  const hasOthers = entriesOf(install.absolute(folder)).some(
    ({ name }) => name.endsWith(".json") && !recorded.has(`${folder}/${name}`),
  );
  const isJudged = usesOf(kept).some(({ script, agent }) => script === `${RULES_HOOK}.cjs` && !agent);
  if (hasOthers && !isJudged && drop.some(({ kind }) => kind === "rule")) {
    const { item } = renderHook({ hook: RULES_HOOK }, installContext(install), install);
    put.push({ item, notes: [`${RULES_HOOK} stays on, for the rules that you wrote by hand.`] });
  }
  return put;
}
