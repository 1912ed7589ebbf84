// The import rules of docs/architecture.md, checked by `npm run lint`. Imports of types count too.

/** Each folder of src/ imports only from rows above its own. */
const LAYERS = [
  ["core"],
  ["shell"],
  ["programs"],
  ["sql"],
  ["client"],
  ["hooks"],
  ["inspect"],
  ["scaffold", "check", "harness", "export"],
  ["cli"],
];
const PROMPT_LIBRARIES = ["inquirer", "@inquirer"];
/** The folders of src/hooks/ that are not one hook's. */
const HOOK_COMMONS = ["adapters", "runtime", "shared", "shipped"];

const anyOf = (names) => `(?:${names.join("|")})`;
const oneHook = `^src/hooks/(?!${anyOf(HOOK_COMMONS)}/)([^/]+)/`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((row, index) =>
      row.map((folder) =>
        rule(
          `${folder}-imports-only-upward`,
          { path: `^src/${folder}/` },
          { path: "^src/", pathNot: `^src/${anyOf([folder, ...LAYERS.slice(0, index).flat()])}/` },
        ),
      ),
    ),
    rule("folder-is-in-no-layer", { path: `^src/(?!${anyOf(LAYERS.flat())}/)[^/]+/` }, {}),
    rule(
      "no-hook-imports-another",
      { path: oneHook },
      { path: "^src/hooks/", pathNot: `^src/hooks/${anyOf(["$1", ...HOOK_COMMONS])}/` },
    ),
    rule("common-code-imports-no-hook", { path: `^src/hooks/${anyOf(HOOK_COMMONS)}/` }, { path: oneHook }),
    rule("only-cli-uses-generators", { path: "^src/(?!cli/)[^/]+/" }, { path: "^(generators/|plopfile)" }),
    rule(
      "only-scaffold-and-cli-use-templates",
      { path: "^src/(?!scaffold/|cli/)[^/]+/" },
      { path: "^templates/" },
    ),
    rule("templates-import-no-cli", { path: "^templates/" }, { path: "^src/cli/" }),
    rule(
      "only-cli-prompts",
      { pathNot: "^src/cli/" },
      { path: `(^|node_modules/)${anyOf(PROMPT_LIBRARIES)}(/|$)` },
    ),
    // These two recurse: a word can hold a command, and one program can run another.
    rule("no-cycles", { pathNot: "^src/(shell|programs)/" }, { circular: true }),
  ],
  options: {
    // TypeScript 7 has no JavaScript API to parse with.
    parser: "swc",
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    skipAnalysisNotInRules: true,
  },
};
