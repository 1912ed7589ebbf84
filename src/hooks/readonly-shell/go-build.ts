import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { textIfReadable } from "../../core/read-text.ts";
import { realPath } from "../../core/real-paths.ts";
import type { Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";

const MAX_FOLDERS = 2000;
const PLAIN_OPTION = /^-(v|a|race|trimpath|tags=[\w,]*)$/;
const LOCAL_PACKAGES = /^\.\.?(\/\w[\w.-]*|\/\.\.)*(\/|\/\.\.\.)?$/;

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !/^[._]/.test(name));
  } catch {
    return [];
  }
}

/** Whether these patterns may come to just one package, and that a program. */
function mayBeOneProgram(patterns: string[], cwd: string): boolean {
  const folders = new Map(
    patterns.map((each) => [realPath(resolve(cwd, each.replace(/\.\.\.$/, ""))), each.endsWith("...")]),
  );
  let [hasProgram, sureCount] = [false, 0];
  for (const [folder, isTree] of folders) {
    if (folders.size > MAX_FOLDERS) return true;
    const entries = entriesOf(folder);
    for (const { name } of entries.filter(({ name }) => /(?<!_test)\.go$/.test(name))) {
      const text = textIfReadable(join(folder, name));
      const isProgram = text === undefined || /\bpackage\s+main\b/.test(text);
      hasProgram ||= isProgram;
      // A build tag, a name such as a_windows.go, or cgo may leave the file out.
      if (name.includes("_") || /go:build|\+build|"C"/.test(text ?? "")) continue;
      if (!isProgram || ++sureCount > 1) return false;
      break;
    }
    for (const entry of isTree ? entries : []) {
      const inner = join(folder, entry.name);
      const isPart = entry.isDirectory() && !["testdata", "vendor"].includes(entry.name);
      if (isPart && textIfReadable(join(inner, "go.mod")) === undefined) folders.set(inner, true);
    }
  }
  return hasProgram;
}

/** Go's type check is `go build`, which keeps what it builds only for a single program. Else it is this command. */
export function asDiscardingBuild(words: Word[], cwd: string | undefined): Word[][] {
  const [program, verb, ...args] = words.map(({ known, text }) => (known ? text : ""));
  if (program !== "go" || verb !== "build" || cwd === undefined) return [];
  const patterns = args.filter(
    (text, at) => !PLAIN_OPTION.test(text) && ![text, args[at - 1]].includes("-tags"),
  );
  if (!patterns.every((text) => LOCAL_PACKAGES.test(text) && !text.endsWith(".go"))) return [];
  return mayBeOneProgram(patterns.length > 0 ? patterns : ["."], cwd)
    ? []
    : [words.toSpliced(2, 0, literal("-o"), literal("/dev/null"))];
}
