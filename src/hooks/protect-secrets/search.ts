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

/** A line up to its value, or all of one that holds a plain setting or only words. */
const NO_SECRET =
  /^#[a-z ,.'-]*$|^[\s#"']*(export +)?[\w.-]+["']? *[=:](?!=)( *(true|false|\d{1,5}|development|production|test|localhost)$)?/i;
/** After `NAME=`, these only ask whether it is empty. */
const ANY_VALUE = /(?<==)(\$|\.[*+]?)(?=$|[|)])/g;
const WITH_VALUE = /\b(\w+)\\?=[^|)]/g;

/** Whether the search would print a line of this secret text, or test a guess at a value in it. */
export function givesAway(text: string, search: Omit<Search, "starts">, printsLines: boolean): boolean {
  if (printsLines && findsLineIn(text, search)) return true;
  const lines = text.split(/\r?\n/);
  const bare = lines.map((line) => NO_SECRET.exec(line)?.[0] ?? "");
  const names = bare.filter((start, at) => start !== lines[at]).join("\n");
  // A wrong guess is stopped too, or to be stopped would confirm a right one.
  const aimsAtValue = (pattern: string) =>
    [...pattern.matchAll(WITH_VALUE)].some(([, name]) =>
      findsLineIn(names, { ...search, patterns: [`${name}=`] }),
    );
  const patterns = search.patterns.map((pattern) => pattern?.replace(ANY_VALUE, ""));
  if (patterns.some((pattern) => pattern === undefined || aimsAtValue(pattern))) return true;
  return !printsLines && findsValue(lines, bare, { ...search, patterns });
}

/** Whether the answer would be another without the values. */
function findsValue(lines: string[], bare: string[], search: Omit<Search, "starts">): boolean {
  if (!findsLineIn(lines.join("\n"), search)) return false;
  const found = lines.flatMap((line, at) => (findsLineIn(line, search) ? [bare[at] ?? ""] : []));
  return found.length === 0 || !found.every((start) => findsLineIn(start, search));
}

/** A secret that the search would print a line of, or test a guess at. Every other passes, even beside a `.env`. */
export function secretShownBy(
  search: Search,
  isSecret: SecretTest,
  printsLines: boolean,
): string | undefined {
  const { recurses, skipsHidden, include, exclude } = search;
  for (const start of search.starts) {
    const walk = JSON.stringify([start, recurses, skipsHidden, include, exclude]);
    const shown = askedOnce(isSecret, walk, () => secretsUnder(start, search, isSecret)).find(
      (path) =>
        givesAway(textOf(path) ?? "", search, printsLines) &&
        !(search.skipsIgnored && path !== start && isIgnored(path, start)),
    );
    if (shown) return shown;
  }
  return undefined;
}
