import { type Dirent, readdirSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { isHookEvent } from "../../client/events.ts";
import { refuses } from "../../inspect/guards.ts";
import { readRepoFile } from "../../inspect/read-file.ts";
import type { Repo } from "../../inspect/repo.ts";
import { isGenerated } from "../../inspect/script/script-text.ts";
import type { Rule } from "../rule.ts";

const MAX_FILES = 500;
const SCRIPT = /^[^.]+$|\.(sh|bash|py|[cm]?[jt]s)$/;
const NOT_A_HOOK =
  /(^|[._-])(tests?|spec|examples?|samples?|templates?|disabled|old|lib|utils?|common)([._-]|$)/i;
/** Code that runs whatever it finds in a folder. */
const LISTS_FOLDER = /readdir|listdir|iterdir|\bglob\b|run-parts|\bfor \w+ in [^\n]*\/\*/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).slice(0, MAX_FILES);
  } catch {
    return [];
  }
}

function filesBelow(folder: string, depth = 3): string[] {
  return entriesOf(folder)
    .flatMap((entry) => {
      if (!entry.isDirectory()) return join(folder, entry.name);
      return depth > 0 && entry.name !== "node_modules"
        ? filesBelow(join(folder, entry.name), depth - 1)
        : [];
    })
    .slice(0, MAX_FILES);
}

/** The files that could start a script, by their paths. */
function possibleCallers({ claudeDir, projectDir, settings, agents, skipped }: Repo): Map<string, string> {
  const paths = [
    ...[...settings, ...agents, ...skipped].map(({ file }) => file),
    ...["hooks", "skills", "commands"]
      .flatMap((name) => filesBelow(join(claudeDir, name)))
      .filter((path) => !/readme/i.test(basename(path))),
    ...filesBelow(claudeDir, 0).filter((path) => path.includes(".json")),
    join(projectDir, "package.json"),
  ];
  return new Map(paths.map((path) => [path, readRepoFile(path, projectDir).text]));
}

export const scriptNotWired: Rule = {
  name: "script-not-wired",
  severity: "warning",
  summary: "A guard in `.claude/hooks` that nothing runs.",
  async repo(repo) {
    const { claudeDir, projectDir, hooks, scope } = repo;
    // A user's script may be wired by any of their projects.
    if (scope !== "project") return [];
    const run = new Set(
      hooks.flatMap(({ scripts, programs }) => [
        ...scripts.map(({ path }) => path),
        ...programs.flatMap(({ included }) => included),
      ]),
    );
    const idle = filesBelow(join(claudeDir, "hooks"), 0).filter((path) => {
      if (run.has(path) || !SCRIPT.test(basename(path)) || NOT_A_HOOK.test(basename(path))) return false;
      return !isGenerated(readRepoFile(path, projectDir).text);
    });
    if (
      idle.length === 0 ||
      hooks.some(({ programs }) => programs.some(({ source }) => LISTS_FOLDER.test(source)))
    )
      return [];
    const callers = [...possibleCallers(repo)];
    const unnamed = idle.filter((path) => {
      const { name, base } = parse(path);
      // Settings name the event itself, which runs no script of that name.
      const mention = isHookEvent(name) ? base : name;
      return !callers.some(([caller, text]) => caller !== path && text.includes(mention));
    });
    if (unnamed.length === 0) return [];
    const [{ readScript }, { withParsers }] = await Promise.all([
      import("../../inspect/script/follow.ts"),
      import("../../inspect/script/parsers.ts"),
    ]);
    const context = { places: {}, projectDir, root: projectDir, cache: new Map() };
    const guards = await withParsers(() =>
      unnamed.filter((path) => {
        const { program } = readScript(path, undefined, context);
        return (
          program && refuses(program) && (program.inputReads.length > 0 || /tool_input/.test(program.words))
        );
      }),
    );
    return guards.map((path) => ({
      path,
      line: 1,
      message:
        "This script is written as a guard, but no hook in the settings, an agent or a skill is wired to it, so it never runs.",
      fix: "Add it to `hooks` in .claude/settings.json, or delete it.",
    }));
  },
};
