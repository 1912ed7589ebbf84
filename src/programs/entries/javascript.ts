import { optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Wrapped } from "../../shell/types.ts";
import { LINTER } from "../allowing/usual-options.ts";
import { destroysWith, REMOVES_HOOKS } from "../destroying.ts";
import { asks, type Form, many, maybe, oneOf, REST } from "../forms.ts";
import { writesOutputs } from "../paths/changes.ts";
import { namesWith } from "../printing/common-output.ts";
import type { Program } from "../program.ts";
import { each, forms, only, spelled, subcommands, syntaxOr } from "../reading/common-rules.ts";
import type { ReadRule, Verbs } from "../reading/rule.ts";
import { alsoRuns, launcher, loosely } from "../wrapping/common-wrappers.ts";
import { PACKAGE_OPTIONS } from "./wrappers.ts";

const JS_RUNNER = {
  short: { changes: ["-u", "-w"], writes: ["-o"], valued: ["-t", "-g", "-c", "-r", "-f", "-F"] },
};

export const packageHelp = (): Form => [
  oneOf("install", "uninstall", "update", "publish", "audit", "ci", "test", "build", "run", "add"),
  "--help",
];

export function javaScriptTools(): Program[] {
  // biome-ignore format: a table
  const jsListing: ReadRule = {
    valued: [
      "-w", "-F", "--workspace", "--filter", "--prefix", "--omit", "--include", "--pattern", "--format",
      "--loglevel", "--sbom-format",
    ],
    flags: [
      "-1", "-g", "-a", "-l", "-p", "-r", "-s", "-P", "-D", "-R", "-A", "--all", "--json", "--long",
      "--parseable", "--global", "--depth", "--prod", "--production", "--dev", "--recursive", "--workspaces",
      "--silent", "--package-lock-only", "--no-color", "--name-only", "--link", "--no-unicode",
      "--only-projects",
    ],
    closed: true,
  };
  const scripts = spelled(maybe("--json"), "listing the scripts, with no name,");
  // Before the subcommand, a mistake about which options take a value would hide it.
  const js = (valued: string[], flags: string[], verbs: Verbs): ReadRule => ({
    valued,
    flags,
    closed: true,
    verbs,
  });
  const exec = launcher({ after: ["exec", "dlx"], valued: ["-p", "--package", "-w", "--workspace"] });
  const runsTypeScript = launcher({ programs: ["tsx", "ts-node", "zx"] });
  // Their package on npm has the program's name, so npx fetches nothing else when one is not installed.
  const askedThroughNpx = oneOf(
    [oneOf("tsc", "eslint", "prettier", "vitest"), asks("-v")],
    [oneOf("jest", "mocha", "playwright", "tsx"), asks()],
  );
  const value = String.raw`(process\.(versions?|platform|arch)|require\(['"][\w@./-]+\.json['"]\))(\.\w+)*`;
  // biome-ignore format: a table
  return [
    {
      names: ["npm"],
      wraps: [loosely(execCalled), exec],
      reads: js(
        ["-w", "--workspace", "--prefix"],
        ["-g", "-s", "--global", "--silent", "--json", "--workspaces"],
        {
          ...each(
            [
              "ls", "list", "ll", "la", "view", "v", "info", "show", "outdated", "explain", "why", "root",
              "prefix", "search", "query", "fund", "whoami", "ping", "help", "sbom", "bin",
            ],
            jsListing,
          ),
          ...each(["config", "pkg"], subcommands(["get", "list", "ls"], jsListing)),
          ...each(["dist-tag", "owner", "cache"], subcommands(["ls"], jsListing)),
          ...each(["run", "run-script"], scripts),
          version: only(["--json"]),
          get: jsListing,
        },
      ),
      about: asks("-v", packageHelp()),
      prints: { content: namesWith([oneOf("root", "prefix"), maybe("-g")]) },
      whenAllowed: {
        selectors: {
          flags: ["-s", "-q", "--silent", "--quiet", "--workspaces", "--if-present"],
          valued: ["-w", "-C", "--workspace", "--prefix"], alsoAfterRun: true,
        },
        aliases: { t: "test", "run-script": "run" }, runsScripts: true, execIs: "npx", options: JS_RUNNER,
        ownOptions: {
          short: { runs: ["-c"], valued: ["-w", "-C"] }, long: { writes: ["cache", "logsdir"] },
          abbreviates: true, oneDash: "also",
        },
      },
    },
    {
      names: ["pnpm"],
      wraps: [exec, runsTypeScript],
      reads: js(["-F", "-C", "--filter", "--dir"], ["-r", "-w", "--recursive", "--silent"], {
        ...each(["ls", "list", "ll", "why", "outdated", "view", "info", "root", "bin"], jsListing),
        store: forms(["path", "status"]),
        ...each(["licenses", "config"], subcommands(["list", "ls", "get"], jsListing)),
        run: scripts,
      }),
      about: asks("-v"),
      whenAllowed: {
        selectors: {
          flags: [
            "-s", "-r", "-w", "--silent", "--recursive", "--workspace-root", "--if-present", "--stream",
            "--no-bail", "--parallel",
          ],
          valued: ["-F", "-C", "--filter", "--dir"], alsoAfterRun: true,
        },
        aliases: { t: "test" }, runsScripts: true, options: JS_RUNNER,
      },
    },
    {
      names: ["yarn"],
      wraps: [exec, runsTypeScript],
      reads: js(["--cwd"], ["-s", "--silent"], {
        ...each(["list", "why", "info", "outdated"], jsListing),
        ...each(
          ["workspaces", "licenses", "config", "npm", "global", "plugin", "cache"],
          subcommands(["list", "info", "get", "dir"], jsListing),
        ),
        bin: only([]),
      }),
      about: asks("-v"),
      whenAllowed: {
        selectors: { flags: ["-s", "--silent"], valued: ["--cwd"], alsoAfterRun: true },
        selectingWords: ["workspace", /^[\w@]/], runsScripts: true, options: JS_RUNNER,
      },
    },
    {
      names: ["bun"],
      language: "javascript",
      reads: js([], [], {
        ...each(["outdated", "why", "info"], jsListing),
        pm: subcommands(["ls", "view", "bin", "hash"], jsListing),
      }),
      about: asks("-v", "--revision"),
      whenAllowed: { options: JS_RUNNER },
    },
    {
      names: ["node"],
      language: "javascript",
      reads: syntaxOr(
        ["-c", "--check"],
        spelled(
          oneOf(
            [oneOf("-p", "--print"), new RegExp(`^${value}$`)],
            ["-e", new RegExp(`^console\\.log\\(${value}\\)$`)],
          ),
          "`node --check <file>` (jq reads JSON)",
        ),
      ),
      about: asks("-v"),
    },
    { names: ["nodejs", "ts-node", "zx"], language: "javascript" },
    {
      names: ["npx"],
      wraps: [loosely(called), launcher({ valued: PACKAGE_OPTIONS })],
      about: asks("-v", [many("--no-install", "--no", "-y", "--yes"), askedThroughNpx]),
      whenAllowed: { selectors: {
        flags: ["-q", "-y", "--no", "--no-install", "--yes", "--quiet", "--offline", "--prefer-offline"],
      } },
    },
    { names: ["bunx", "pnpx", "shx", "cross-env"], wraps: [launcher({ valued: PACKAGE_OPTIONS })], whenAllowed: { selectors: { flags: ["--bun"] } } },
    { names: ["deno", "tsx"], language: "javascript", about: asks() },
    { names: ["corepack"], about: asks("-v") },
    { names: ["tsc", "vue-tsc", "tsgo"], about: asks("-v"), whenAllowed: { options: LINTER, readsArgumentFiles: true } },
    { names: ["eslint"], about: asks("-v"), whenAllowed: { options: LINTER } },
    { names: ["knip"], whenAllowed: { options: { short: { changes: ["-f"], valued: ["-c", "-W"] } } } },
    { names: ["vitest"], about: asks("-v"), whenAllowed: { options: JS_RUNNER } },
    {
      names: ["jest"],
      about: asks(),
      whenAllowed: { options: { short: { changes: ["-u"], valued: ["-t", "-c", "-w"] } } },
    },
    { names: ["prettier"], about: asks("-v"), changes: writesOutputs([], ["-w", "--write"]) },
    { names: ["biome", "mocha", "playwright"], about: asks() },
    { names: ["husky"], takesSuffix: true, destroys: destroysWith(REMOVES_HOOKS, [/^uninstall/, REST]) },
  ];
}

/** After the program's name, `-c` is that program's own option. */
function called(command: SimpleCommand, args = command.args): Wrapped | undefined {
  const parsed = parseOptions(args, { valued: [...PACKAGE_OPTIONS, "-c", "--call"], stopAtOperand: true });
  return alsoRuns(command, optionValues(parsed, ["-c", "--call"]));
}

function execCalled(command: SimpleCommand): Wrapped | undefined {
  const [verb, ...args] = command.args;
  return verb?.text === "exec" || verb?.text === "x" ? called(command, args) : undefined;
}
