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
