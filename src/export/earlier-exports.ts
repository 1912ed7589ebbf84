// Finds what earlier exports left, by the stamp in each file. It is quick, since most repos have none.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { runGit } from "../core/ask-git.ts";
import { kindOf } from "../core/paths.ts";
import { textIfReadable } from "../core/read-text.ts";
import type { Target } from "../core/scope.ts";
import { BLANK_NAME, heldFolder } from "../hooks/adapters/held-agents.ts";
import { LOCATIONS, type Located } from "./locations.ts";

export interface EarlierExport {
  to: Located;
  out: string;
  /** The text of each agent's file, by the file's name. */
  agents: Map<string, string>;
}

const MANIFEST = ".claude-plugin/plugin.json";

function agentsIn(folder: string): Map<string, string> {
  const names = kindOf(folder) === "folder" ? readdirSync(folder).sort() : [];
  return new Map(
    names.flatMap((name) => {
      const text = BLANK_NAME.test(name.split(".")[0] ?? "")
        ? ""
        : (textIfReadable(join(folder, name)) ?? "");
      return /^(---\r?\n)?# Exported by create-agent \(/.test(text.trim()) ? [[name, text]] : [];
    }),
  );
}

/** A plugin may be anywhere in the project. */
function pluginsIn(project: string): string[] {
  const { stdout } = runGit(project, [
    "ls-files",
    "-zco",
    "--exclude-standard",
    "--",
    `:(glob)**/${MANIFEST}`,
  ]);
  const manifests = stdout.split("\0").filter((path) => path && existsSync(join(project, path)));
  return manifests.map((path) => dirname(dirname(join(project, path))));
}

/** `wired` are the targets that run the project's hooks, which count even with no agent. */
export function earlierExports({ scope, projectDir, claudeDir }: Target, wired: string[]): EarlierExport[] {
  return (Object.keys(LOCATIONS) as Located[]).flatMap((to) => {
    const isSought = to === "plugin" && scope === "project" && existsSync(join(claudeDir, "agents"));
    const elsewhere = isSought ? pluginsIn(projectDir) : [];
    const isHeld = wired.includes(to) || existsSync(join(claudeDir, "hooks", heldFolder(to)));
    return [...new Set([resolve(projectDir, LOCATIONS[to](scope)), ...elsewhere])]
      .map((out) => ({ to, out, agents: agentsIn(to === "plugin" ? join(out, "agents") : out) }))
      .filter(({ agents }) => agents.size > 0 || isHeld);
  });
}
