import { entriesOf } from "../../core/files-below.ts";
import { appendJson } from "../../core/json-edit.ts";
import { isRecord } from "../../core/record.ts";
import { RULES_FOLDER } from "../../hooks/shared/rules-folder.ts";
import type { Install } from "../install.ts";
import type { Item } from "../items/item.ts";

/** A rule that cannot be read names nobody here: it blocks every caller until it is mended. */
function agentsIn(text: string): unknown[] {
  try {
    const { agents } = JSON.parse(text.trim());
    return Array.isArray(agents) ? agents : [];
  } catch {
    return [];
  }
}

/** Adds `copy` to each rule that names `original`. Gives the items whose answers changed. */
export function shareRules(install: Install, original: string, copy: { name: string; file: string }): Item[] {
  const folder = `hooks/${RULES_FOLDER}`;
  const files = entriesOf(install.absolute(folder)).filter(({ name }) => name.endsWith(".json"));
  return files.flatMap(({ name }) => {
    const text = install.read(`${folder}/${name}`) ?? "";
    const named = agentsIn(text);
    if (!named.includes(original) || named.includes(copy.name)) return [];
    const item = install.find("rule", name.slice(0, -".json".length));
    const recorded = Array.isArray(item?.answers.agents) ? item.answers.agents : [];
    const known = recorded.find((agent) => isRecord(agent) && agent.name === original);
    // The same file under another name is a rename, which the lock follows by itself.
    if (known?.file === copy.file) return [];
    install.write(`${folder}/${name}`, appendJson(text, ["agents"], copy.name));
    if (!item || !known) return [];
    item.answers.agents = [...recorded, copy];
    return item;
  });
}
