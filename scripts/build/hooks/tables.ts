// Prettier would give each word of a table a line of its own. They are shorter, and easier to read, as written.

/** A statement or property under our note to Biome, down to the bracket that closes it. */
const TABLE = /^( *)\/\/ biome-ignore format: a table\n(\1.*[[({]\n(?:\1 .*\n|\n)*\1[\])}].*\n)/gm;
const LEFT_BY_TYPES = / {2,}(?=[=;,)])/g;
/** An array over several lines, of strings that hold no blank and need no escape. */
const WORD_LIST = /\[\n((?:\t+(?:"[^\s"\\`$]+",? ?)+\n)+)(\t*)\]/g;

/** Its later lines are text, whose indentation must stay. */
const opensTemplate = (line: string) => line.split("`").length % 2 === 0;

/** Modules are indented with tabs, and a long list is lines of bare words. */
export function tableInModule(table: string): string {
  return table
    .replace(/^(?: {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2))
    .replace(
      WORD_LIST,
      (_, lines: string, indent: string) =>
        `\`\n${lines.replace(/"([^"]+)",?/g, "$1")}${indent}\`.match(/\\S+/g)`,
    );
}

/** For code whose types have been blanked out. */
export function withTablesAsWritten(code: string): string {
  return code.replace(TABLE, (whole, _, table: string) => {
    if (table.split("\n").some(opensTemplate) || table.includes("=> {")) return whole;
    const tidy = table.replace(/^.*\n|.*\n$/g, (line) =>
      line.replace(LEFT_BY_TYPES, (_, at) => (line.startsWith("=", at + _.length) ? " " : "")),
    );
    return `// prettier-ignore\n${tableInModule(tidy)}`;
  });
}
