import { basename, dirname, join } from "node:path";
import { readRepoFile } from "../../inspect/read-file.ts";
import type { HookCode } from "../../inspect/script/follow.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";

const DATA_FILE = /[\w-]\.(json|ya?ml|toml|txt|conf|list)$/;
const TABLE_ROW =
  /[{,(]\s{0,80}\[?([a-z][\w-]{0,40})(?:\]=|: ?(?:new Set\()?)(\[[^\]]{0,400}|"[^"]{0,400}"|\/\S{1,400})/g;
const MAX_DATA_FILES = 5;
const MAX_TESTS = 300;

/** Whatever stands between quotes or slashes, for text that has no parser here. */
function quotedIn(source: string): string[] {
  const code = source.replace(/^\s*(#|\/\/).*/gm, "");
  return [...code.matchAll(/(["'`/])((?:\\.|(?!\1)[^\\\n]){2,400})\1/g)].map(([, quote, text = ""]) =>
    quote === '"' ? text.replaceAll("\\\\", "\\") : text,
  );
}

/** The quoted texts of a file, and its other lines less any key. */
function entriesIn(text: string): string[] {
  return text
    .split(/\r?\n/)
    .flatMap((line) => (/["']/.test(line) ? quotedIn(line) : line.replace(/^\s*(- )?(\w+: )?/, "")));
}

/** A table may name each program by a bare key, and its subcommands by the strings after it. */
function rowsIn(source: string): string[] {
  return [...source.matchAll(TABLE_ROW)].flatMap(([, key, values = ""]) =>
    quotedIn(values).map((value) => `${key} (${value})`),
  );
}

/**
 * The strings and patterns in a hook's code, and in the data files that it names beside its scripts. Then two
 * shorter lists, in which the words of one command may stand closer: what it compares, and what it quotes.
 */
export function literalsOf({ programs, scripts }: HookCode): string[][] {
  const read = programs.filter(({ isUnread }) => !isUnread);
  const unread = scripts.filter(({ text }) => !read.some(({ source }) => source === text));
  const written = [
    ...read.flatMap(({ literals }) => literals.toSorted((a, b) => a.at - b.at).map(({ text }) => text)),
    ...unread.flatMap(({ text }) => quotedIn(text)),
  ];
  const data = written
    .filter((text) => DATA_FILE.test(text))
    .slice(0, MAX_DATA_FILES)
    .flatMap((name) =>
      scripts.map(({ path }) => readRepoFile(join(dirname(path), basename(name)), dirname(path))),
    );
  // These are put together from variables, or stand inside another language's text, such as jq's.
  const compared = read.flatMap(({ tests }) =>
    tests
      .filter(({ operator }) => operator !== "glob")
      .slice(0, MAX_TESTS)
      .flatMap(samplesFor),
  );
  const nested = written.filter((text) => text.includes('("')).flatMap(quotedIn);
  const rows = scripts.flatMap(({ text }) => rowsIn(text));
  return [
    [...written, ...data.flatMap(({ text }) => entriesIn(text)), ...compared, ...nested, ...rows],
    compared,
    scripts.flatMap(({ text }) => quotedIn(text)),
  ];
}
