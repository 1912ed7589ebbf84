import type { Folder } from "../folder.ts";
import { type Runner, reader, type Script, UNTOLD_VALUE } from "./runner.ts";

const MAX_INCLUDES = 20;
const MAX_EXPANSIONS = 2000;
const MAX_LINE = 100_000;

const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.-]+)\s*([:?+!]*)=(.*)/s;
const RULE = /^([^:=#\t][^:=#]*)::?(?![:=])([^;#]*)(?:;(.*))?/s;
const BUILT_IN = { MAKE: "make", RM: "rm -f", CC: "cc", CXX: "c++", CURDIR: "." };

/** The reference that opens at `start`, up to its closing bracket. */
function referenceAt(text: string, start: number): string {
  const [open, close] = text[start] === "(" ? "()" : "{}";
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    depth += Number(text[at] === open) - Number(text[at] === close);
    if (depth === 0) return text.slice(start + 1, at);
  }
  return text.slice(start + 1);
}

/** The body of a `$(call)`. An argument that it is not seen to use may still be run, so it is kept. */
function called(body = "", args: string[]): string {
  const unused = new Set(args);
  const filled = body.replace(/\$[({](\d)[)}]|(?<!\$)\$(\d)/g, (reference, long, short) => {
    const arg = args[Number(long ?? short) - 1];
    unused.delete(arg ?? "");
    return arg ?? reference;
  });
  return [filled, ...unused].join(" ");
}

/** Fills in variables. Of functions, only those that run something are kept. */
function expand(
  text: string,
  variables: Map<string, string>,
  budget = { left: MAX_EXPANSIONS },
  depth = 0,
): string {
  let [done, at] = ["", 0];
  for (let next = text.indexOf("$"); next >= 0 && done.length < MAX_LINE; next = text.indexOf("$", at)) {
    const isLong = "({".includes(text[next + 1] ?? " ");
    const reference = isLong ? referenceAt(text, next + 1) : (text[next + 1] ?? "");
    const [, verb, rest = ""] = /^(shell|call|foreach) +(.*)/s.exec(reference) ?? [];
    const [first = "", ...others] = rest.split(",");
    const code = {
      shell: `$$(${rest})`,
      call: called(variables.get(first), others),
      foreach: others.slice(1).join(","),
    };
    const value = verb ? code[verb as keyof typeof code] : variables.get(reference);
    const isKnown = value !== undefined && depth < 16 && budget.left-- > 0;
    done +=
      text.slice(at, next) +
      (reference === "$" ? "$" : isKnown ? expand(value, variables, budget, depth + 1) : UNTOLD_VALUE);
    at = next + reference.length + (isLong ? 3 : 1);
  }
  return done + text.slice(at);
}

/** Every branch of a conditional counts, since which is taken depends on the machine. */
function readMakefile(folder: Folder, file: string): [string, Script][] {
  const variables = new Map(Object.entries(BUILT_IN));
  const rules: { targets: string; needs: string; recipe: string[] }[] = [];
  const files = new Set([file]);
  for (const path of files) {
    let defined: string | undefined;
    for (const line of folder
      .readAt(path)
      .replace(/\\\n\s*/g, " ")
      .split("\n")) {
      const bare = line.replace(/(?<!\\)#.*/, "").trim();
      const [, name, operator, value = ""] = ASSIGNMENT.exec(bare) ?? [];
      const [, keyword, operands = ""] = /^(define|-?include) +(.*)/.exec(bare) ?? [];
      const [, targets, needs = "", first = ""] = RULE.exec(line) ?? [];
      if (bare === "endef") defined = undefined;
      else if (defined)
        variables.set(defined, `${variables.get(defined) ?? ""}${line.replace(/^[\s@+-]+/, "")}\n`);
      else if (line[0] === "\t" && rules.length > 0) rules.at(-1)?.recipe.push(line);
      else if (name)
        variables.set(name, operator === "+" ? `${variables.get(name) ?? ""} ${value}` : value.trim());
      else if (keyword === "define") defined = operands.split(/[\s=:]/)[0];
      else if (keyword) {
        for (const each of expand(operands, variables).split(/\s+/))
          if (files.size < MAX_INCLUDES) files.add(each);
      } else if (targets) rules.push({ targets, needs: needs.includes("=") ? "" : needs, recipe: [first] });
    }
  }
  const words = (text: string) => expand(text, variables).match(/[^\s|]+/g) ?? [];
  const byTarget = new Map<string, typeof rules>();
  for (const rule of rules)
    for (const target of words(rule.targets)) {
      if (!byTarget.has(target)) byTarget.set(target, []);
      byTarget.get(target)?.push(rule);
    }
  // Most targets are never followed, so theirs are not expanded.
  return [...byTarget].map(([target, own]) => [
    target,
    {
      get run() {
        const lines = own.flatMap(({ recipe }) => recipe.filter((line) => !/^\s*@?#/.test(line)));
        return lines.map((line) => expand(line, variables).replace(/^[\s@+-]+/, ""));
      },
      get needs() {
        return own.flatMap(({ needs }) => words(needs));
      },
    },
  ]);
}

export const make: Runner = {
  name: "make",
  read: reader(["GNUmakefile", "makefile", "Makefile"], readMakefile),
  spellings: (target) => [`make ${target}`],
};
