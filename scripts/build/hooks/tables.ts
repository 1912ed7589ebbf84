// Prettier would give each word of a table a line of its own. They are shorter, and easier to read, as written.

/** A statement or property under our note to Biome, down to the bracket that closes it. */
const TABLE = /^( *)\/\/ biome-ignore format: a table\n(\1.*[[({]\n(?:\1 .*\n|\n)*\1[\])}].*\n)/gm;
const LEFT_BY_TYPES = / {2,}(?=[=;,)])/g;

/** For code whose types have been blanked out. Modules are indented with tabs. */
export function withTablesAsWritten(code: string): string {
  return code.replace(TABLE, (whole, _, table: string) => {
    if (table.includes("`") || table.includes("=> {")) return whole;
    const tidy = table
      .replace(/^(?: {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2))
      .replace(/^.*\n|.*\n$/g, (line) =>
        line.replace(LEFT_BY_TYPES, (_, at) => (line.startsWith("=", at + _.length) ? " " : "")),
      );
    return `// prettier-ignore\n${tidy}`;
  });
}

/** A JSON array over several lines, of strings that hold no blank and need no escape. */
const WORD_LIST = /\[\n((?: +(?:"[^\s"\\`$]+",? ?)+\n)+) *\]/g;

/** For the text of a JSON file: its long lists become lines of bare words. */
export function withBareWords(json: string): string {
  return json.replace(WORD_LIST, (_, lines: string) => {
    const words = lines.replace(/"([^"]+)",?/g, "$1").replace(/^ +/gm, "\t\t");
    return `\`\n${words}\t\`.match(/\\S+/g)`;
  });
}
