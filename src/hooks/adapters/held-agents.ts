// Another tool skips hooks in some places, so the file of an exported agent gives only what is safe without
// them. The rest is in a record here, which nothing but a hook reads.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { textIfReadable } from "../../core/read-text.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { parseObject } from "../runtime/json.ts";

export interface HeldAgent {
  /** Its name in Claude Code, under which its hooks are attached. */
  agent: string;
  /** Its name in the other tool. */
  name: string;
  /** An agent with no job of its own, which the hook starts in its place. */
  blank?: string;
  /** Whether it had hooks of its own when it was exported. */
  guarded: boolean;
  /** Under our names. Without a list it has them all. */
  tools?: string[];
  /** The list of an `Agent(a, b)` entry. */
  delegates?: string[];
  /** For Codex: it must not have web search. */
  offline?: boolean;
  /** For OpenCode: the rules that replace those in its file. */
  permission?: object;
}

export const BLANK_NAME = /^blank-\d{8}$/;

/** From the hooks folder. */
export const heldFolder = (tool: string) => `exported/${tool}`;

/** Throws a Refusal for a record that is damaged. */
export function readHeldAgents(hooksFolder: string, tool: string, except: string[] = []): HeldAgent[] {
  const folder = join(hooksFolder, heldFolder(tool));
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names
    .filter((name) => !except.includes(name.slice(0, -".json".length)))
    .map((name) => {
      const file = join(folder, name);
      const record = parseObject(textIfReadable(file) ?? "", file);
      if (record.version !== 1 || typeof record.agent !== "string" || typeof record.name !== "string")
        throw new Refusal(`${file} is damaged. Ask the user to export the agent again`);
      return record as unknown as HeldAgent;
    });
}

export const goesBy = (type: unknown) => (held: HeldAgent) =>
  type !== undefined && (held.name === type || held.blank === type);

export function lacking(name: string, tool: string): Refusal {
  const what = { Write: "create or delete files", Edit: "edit files", Agent: "start agents" }[tool];
  return new Refusal(`${name} may not ${what ?? `use ${quote(tool)}`}. Report what you need instead`);
}
