import type { SimpleCommand } from "../../shell/types.ts";
import { inlineCode } from "../inline-code.ts";
import type { Change, Effect } from "../paths/changes.ts";
import { escapePattern } from "../paths/wildcards.ts";

/** A string, or a name that may hold one. */
const PATH = String.raw`(?:(?:pathlib\.)?Path\()?r?("[^"\n]+"|'[^'\n]+'|\$?\w+)\)?`;
const SKIPPED = String.raw`[^,()]+,\s*`;

/** Calls that change the file they are given, in Python, JavaScript, Ruby, Perl and PHP. */
// biome-ignore format: a table
const CALLS: [Effect, string][] = [
  ["write", String.raw`\bopen(?:Sync)?\(\s*${PATH}\s*,\s*(?:mode=)?["'](?:[wax]|r\w?\+)`],
  ["write", String.raw`${PATH}\)?\.(?:write_text|write_bytes|touch|open\(\s*["'][wa])`],
  ["write", String.raw`\b(?:(?:write|append)(?:Text)?File(?:Sync)?|createWriteStream|truncate(?:Sync)?|(?:File|Bun)\.write|file_put_contents)\(\s*${PATH}\s*[,)]`],
  ["write", String.raw`\b(?:copy(?:2|file|File|FileSync)?|cpSync|move|rename(?:Sync)?|os\.replace)\(\s*${SKIPPED}${PATH}\s*[,)]`],
  ["delete-tree", String.raw`\b(?:os\.remove|unlink(?:Sync)?|rm(?:Sync|tree|_rf)?|File\.delete|shutil\.move|rename(?:Sync)?|os\.replace)\(\s*${PATH}\s*[,)]`],
  ["delete-tree", String.raw`${PATH}\)?\.(?:unlink|rename)\(`],
];

/** `Path("a") / "b"` and `path.join("a", "b")` name one file. */
const JOINED =
  /\b(?:(?:os\.)?path\.join|Path)\((?:["'][^"'\n]+["'](?:,\s*)?)+\)(?:\s*\/\s*["'][^"'\n]+["'])*/g;

function withPathsJoined(code: string): string {
  return code.replace(
    JOINED,
    (parts) =>
      `Path("${parts
        .split(/["']/)
        .filter((_, at) => at % 2)
        .join("/")}")`,
  );
}

/** The files that code on the command line changes, where it names them by a string or a variable set to one. */
export function filesChangedInCode(command: SimpleCommand): Change[] {
  const code = withPathsJoined(inlineCode(command));
  if (!code.trim()) return [];
  const variables = [
    ...code.matchAll(new RegExp(String.raw`(?<![\w$])(\$?\w+)\s*=\s*${PATH}\s*(?:[;,\n]|$)`, "g")),
  ];
  const valuesOf = (text: string, depth = 0): string[] =>
    /^["']/.test(text)
      ? [escapePattern(text.slice(1, -1))]
      : variables.flatMap(([, name, value = ""]) =>
          name === text && depth < 2 ? valuesOf(value, depth + 1) : [],
        );
  return CALLS.map(([effect, call]) => ({
    effect,
    patterns: [...code.matchAll(new RegExp(String.raw`(?<!\w)${call}`, "g"))].flatMap(([, path = ""]) =>
      valuesOf(path),
    ),
  }));
}
