// For a guard that blocks what is likely, so it reads any dialect roughly and refuses no text.

/** How an engine marks strings and comments. */
export type Quoting = "standard" | "mysql";

const TOKENS: Record<Quoting, RegExp> = {
  // A backslash command of psql, and a dot command, end with their line.
  standard:
    /--.*|\/\*[\s\S]*?(?:\*\/|$)|(?<![^\n])\..*|\\.*|[eE]'(?:[^'\\]|\\[\s\S])*'?|'[^']*'?|"[^"]*"?|(\$(?:[a-zA-Z_]\w*)?\$)[\s\S]*?(?:\1|$)|[\w$]+|\S/g,
  // The server runs what is in /*! */, so only the marks are dropped.
  mysql:
    /(?:--\s|#).*|\/\*M?!\d*|\*\/|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]|\\[\s\S])*'?|"(?:[^"\\]|\\[\s\S])*"?|`[^`]*`?|\\[gG]|[\w$]+|\S/g,
};
const COMMENT = /^(--|#|\/\*|\*\/)/;
const STATEMENT_END = /^(;|\\|\..|go$)/;
const HOLDERS = ["database", "schema", "table", "tables", "owned", "keyspace"];
/** What ALTER TABLE can drop and lose no rows. */
// biome-ignore format: a table
const NOT_DATA = [
  "constraint", "index", "key", "primary", "foreign", "check", "default", "not", "identity", "expression",
];
/** After one of these, a word is a verb: in a WITH, and in a block of procedural code. */
const BEFORE_VERB = ["(", ")", "begin", "then", "else", "loop"];

/** What the script does that cannot be undone, such as "drops a table". */
export function lossIn(script: string, quoting: Quoting): string | undefined {
  let words: string[] = [];
  let inDefinition = false;
  for (const [token] of `${script}\n;`.toLowerCase().matchAll(TOKENS[quoting])) {
    if (COMMENT.test(token)) continue;
    if (!STATEMENT_END.test(token)) {
      words.push(token);
      continue;
    }
    // The body of a trigger or procedure is only stored.
    inDefinition ||= words[0] === "create" && words.includes("begin");
    const loss = inDefinition ? undefined : lossOf(words, quoting);
    if (loss) return loss;
    inDefinition &&= words.at(-1) !== "end" && !words.includes("delimiter");
    words = [];
  }
  return undefined;
}

function lossOf(words: string[], quoting: Quoting): string | undefined {
  const [verb, object = ""] = words;
  if (verb === "do")
    return lossIn(words.find((word) => word[0] === "$")?.replace(/^\$\w*\$/, "") ?? "", quoting);
  if (verb === "reset" && ["master", "binary"].includes(object)) return "deletes the binary logs";
  if (verb === "alter" && object === "table") {
    const drops = words.some(
      (word, at) => /^(drop|truncate)$/.test(word) && !NOT_DATA.includes(words[at + 1] ?? ""),
    );
    return drops ? "drops a column or a partition" : undefined;
  }
  if (verb === "create")
    return quoting === "mysql" && words[2] === "replace" && HOLDERS.includes(words[3] ?? "")
      ? "replaces a table or database with an empty one"
      : undefined;
  if (verb === "explain" && !words.includes("analyze")) return undefined;
  for (const [at, word] of words.entries()) {
    const next = words[at + 1] ?? "";
    if (at > 0 && !BEFORE_VERB.includes(words[at - 1] ?? "") && verb !== "explain" && verb !== "if") continue;
    if (word === "drop" && HOLDERS.includes(next)) return "drops a table, schema or database";
    if (word === "drop" && words.at(-1) === "cascade") return "drops an object and all that depends on it";
    if (word === "truncate" && /^[\w"`[]/.test(next)) return "empties a table";
    if (word === "delete" && /^\w/.test(next) && !hasCondition(words, at))
      return "deletes every row of a table";
    // In a MERGE or an upsert, SET follows at once, and the rows are chosen already.
    if (word === "update" && next !== "set" && words.includes("set", at) && !hasCondition(words, at))
      return "overwrites every row of a table";
  }
  return undefined;
}

function hasCondition(words: string[], start: number): boolean {
  for (let at = start, depth = 0; at < words.length && depth >= 0; at++) {
    const word = words[at];
    depth += word === "(" ? 1 : word === ")" ? -1 : 0;
    if (depth === 0 && (word === "limit" || word === "join")) return true;
    if (depth === 0 && word === "where")
      return !/^(true|1|(\d+) = \2)( returning| \)|$)/.test(words.slice(at + 1, at + 5).join(" "));
  }
  return false;
}
