import { join } from "node:path";
import { runGit } from "../../core/ask-git.ts";
import { entriesOf } from "../../core/files-below.ts";
import { kindAt } from "../../core/real-paths.ts";
import { askedOnce } from "../../core/steady-disk.ts";
import { findsLineIn, isAmong, type Search, textOf } from "../../programs/paths/search.ts";
import type { SecretTest } from "./secret-files.ts";

const MAX_ENTRIES = 5000;
const NOT_WALKED = /^(\.git|node_modules|\.?venv|site-packages|vendor|target|__pycache__|worktrees)$/;

/** Nearest first, since that is where secrets are kept, and only so far. */
function secretsUnder(start: string, search: Search, isSecret: SecretTest): string[] {
  if (kindAt(start) === "file") return [start].filter(isSecret);
  const secrets: string[] = [];
  const folders = search.recurses ? [start] : [];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (++seen > MAX_ENTRIES) return secrets;
      if ((search.skipsHidden && name[0] === ".") || isAmong(search.exclude, name)) continue;
      const path = join(folder, name);
      if (entry.isDirectory()) {
        if (!NOT_WALKED.test(name)) folders.push(path);
      } else if (isSecret(path) && (search.include.length === 0 || isAmong(search.include, name)))
        secrets.push(path);
    }
  }
  return secrets;
}

function isIgnored(path: string, cwd: string): boolean {
  return runGit(cwd, ["check-ignore", "-q", "--", path], { timeout: 2000 }).status === 0;
}

/** A secret that the search would print a line of. Every other search passes, even beside a `.env`. */
export function secretShownBy(search: Search, isSecret: SecretTest): string | undefined {
  const { recurses, skipsHidden, include, exclude } = search;
  for (const start of search.starts) {
    const walk = JSON.stringify([start, recurses, skipsHidden, include, exclude]);
    const shown = askedOnce(isSecret, walk, () => secretsUnder(start, search, isSecret)).find(
      (path) =>
        findsLineIn(textOf(path) ?? "", search) &&
        !(search.skipsIgnored && path !== start && isIgnored(path, start)),
    );
    if (shown) return shown;
  }
  return undefined;
}
