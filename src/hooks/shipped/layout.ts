/** Beside the entries. Not `lib`, which many .gitignore files leave out. */
export const MODULE_FOLDER = "kit";

const NO_PROSE = "# Option letters and SQL names here look like slips to a spell checker.";

/** About as wide as the source, and an eighth smaller than in Prettier's default layout. */
export const MODULE_STYLE = {
  printWidth: 120,
  useTabs: true,
  trailingComma: "none",
  semi: false,
  bracketSpacing: false,
  arrowParens: "avoid",
} as const;

/** typos reads `.ignore` as it walks a folder, and `.typos.toml` only when it is given a file by name. */
export const STYLE_FILES = {
  [`${MODULE_FOLDER}/.prettierrc.toml`]: Object.entries(MODULE_STYLE)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join(""),
  [`${MODULE_FOLDER}/.ignore`]: `${NO_PROSE}\n*.cjs\n`,
  [`${MODULE_FOLDER}/.typos.toml`]: `${NO_PROSE}\n[default]\ncheck-file = false\n`,
};

/** The same bytes in every repo, so that branches merge. */
export const TOOL_FILES = {
  [`${MODULE_FOLDER}/.gitattributes`]: "*.cjs text eol=lf linguist-generated\n",
  [`${MODULE_FOLDER}/.gitignore`]:
    "# The hooks need all of this, whatever a .gitignore above leaves out.\n!*/\n!*.cjs\n!.git*\n!.ignore\n!.*.toml\n",
  ...STYLE_FILES,
};

/** The entries that other tools start. */
export const ADAPTERS = ["codex", "gemini", "opencode"];
