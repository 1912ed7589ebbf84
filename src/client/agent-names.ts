// A quick look at agent files, for hooks, which cannot afford a YAML parser.
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { kindOf } from "../core/paths.ts";
import { textIfReadable } from "../core/read-text.ts";

export interface NamedAgent {
  name: string;
  frontmatter: string;
}

/** The client takes the agent of exactly the name asked for, else one that matches in this form. */
export const looseName = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

/** The agents that the files of one `.claude` folder name. */
export function namedAgents(claudeDir: string): NamedAgent[] {
  const agents: NamedAgent[] = [];
  // Not a recursive `readdirSync`, which takes longer than reading the files.
  const folders = [join(claudeDir, "agents")];
  for (const folder of folders) {
    for (const entry of kindOf(folder) === "folder" ? readdirSync(folder) : []) {
      const path = folder + sep + entry;
      const text = entry.endsWith(".md") ? textIfReadable(path) : undefined;
      if (text === undefined) folders.push(path);
      const [, frontmatter = ""] = text?.split("---", 2) ?? [];
      const name = /^["']?name["']?[ \t]*:\s*["']?([^"'#\r\n]+)/m.exec(frontmatter)?.[1]?.trim();
      if (name) agents.push({ name, frontmatter });
    }
  }
  return agents;
}
