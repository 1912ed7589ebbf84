// What the names in a Rakefile tell. Its code cannot be followed.
import { NO_CHECK } from "./test-words.ts";

const TESTS =
  /^((unit|all|run|check)[:_-])?(test|r?spec|minitest)s?([:_-]|$)|^(features|cucumber|acceptance)$/;
const CHECK = /^(check|lint|rubocop|standard|reek|steep|sorbet|typecheck|brakeman)([:_]check)?$/;
const REWRITES = /correct|regen|prepare|format/;

/** The prerequisites in every definition of a task. One that is worked out in code stands as that code. */
export function prerequisitesOf(rakefile: string, name: string): string[] {
  const head = `^[ \\t]*(?:multi)?task[ (]+[:"']?${name}["']?(?::| *=>)\\s*`;
  const lists = new RegExp(`${head}(?:%[iwIW][[({]([^\\])}]*).|\\[([^[\\]]*)\\])?(.*)`, "gm");
  return [...rakefile.replace(/(^|[ \t])#.*/gm, "").matchAll(lists)].flatMap(
    ([, words = "", list = "", rest = ""]) => [
      ...(words.match(/\S+/g) ?? []),
      ...(`${list} ${rest.replace(/\bdo\b.*|\{.*/, "")}`.match(/[^\s,()]+/g) ?? []).map(
        (code) => /^(?::|:?["'])([\w:-]+)["']?$/.exec(code)?.[1] ?? `(${code})`,
      ),
    ],
  );
}

export const isCheckName = (name: string) =>
  CHECK.test(name) || (TESTS.test(name) && !NO_CHECK.test(name) && !REWRITES.test(name));
