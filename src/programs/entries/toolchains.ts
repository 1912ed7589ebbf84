import { destroysWith, REMOVES_HOOKS } from "../destroying.ts";
import { asks, many, maybe, NAME, OPERAND, oneOf, REST, TEXT } from "../forms.ts";
import { editsInPlace, writesOutputs } from "../paths/changes.ts";
import { SCRIPT_SYNTAX } from "../paths/opens.ts";
import { namesWith } from "../printing/common-output.ts";
import type { Program } from "../program.ts";
import {
  ANY,
  each,
  forms,
  only,
  refusesWords,
  spelled,
  subcommands,
  syntaxOr,
} from "../reading/common-rules.ts";
import { mayRelock } from "../reading/lock-files.ts";
import type { ReadRule } from "../reading/rule.ts";
import { launcher } from "../wrapping/common-wrappers.ts";
import { DOTNET, SWIFT } from "./build-tools.ts";

// biome-ignore format: a table
const PHP_TOOL = {
  short: { changes: ["-b", "-i"], runs: ["-d"], valued: ["-c", "-l"] },
  long: {
    changes: ["generatebaseline", "setbaseline", "generateconfiguration", "migrateconfiguration", "alter"],
    writes: [
      "logjunit", "logteamcity", "logeventstext", "coveragehtml", "coverageclover", "coveragexml",
      "coveragephp", "coveragecobertura", "testdoxhtml", "testdoxtext", "listtestsxml",
    ],
  },
};

/** The tools of other languages. They read in the commands that list, and install or build nothing. */
export function toolchains(): Program[] {
  // biome-ignore format: a table
  const go = refusesWords([
    "mod", "modfile", "toolexec", "exec", "overlay", "export", "compiled", "pkgdir", "debug-trace",
    "debug-actiongraph", "debug-runtime-trace", "http",
  ]);
  const bundleListing = only(
    ["--paths", "--path", "--strict", "--parseable", "--name-only", "--only-explicit"],
    1,
  );
  const cargo: ReadRule = {
    refused: ["-Z", "--config", "--lockfile-path"],
    valued: ["-p", "-i", "-e", "-f", "-F"],
  };
  const pattern = String.raw`(?:[^/\\$@{\n]|\\[^\n])*/`;
  const perlFilter = oneOf(
    [/^-l?ane$/, /^print \$F\[-?\d+\]$/],
    [/^-l?ne$/, new RegExp(`^print (if|unless) /${pattern}i?$`)],
    [/^-l?pe$/, new RegExp(`^s/${pattern}${pattern}[gi]*$`)],
  );
  // biome-ignore format: a table
  return [
    {
      names: ["go"],
      reads: {
        valued: ["-C"],
        closed: true,
        verbs: {
          ...each(["list", "version", "doc", "help"], go),
          env: refusesWords(["w", "u"]),
          tool: spelled(["cover", oneOf(/^-func=/, ["-func", OPERAND])], "`go tool cover -func`"),
          mod: {
            closed: true,
            verbs: {
              ...each(["graph", "why", "verify"], go),
              edit: spelled(oneOf("-json", "-print"), "`go mod edit -json`"),
              tidy: spelled("-diff", "`go mod tidy -diff`"),
            },
          },
        },
      },
      about: asks(),
      changes: writesOutputs(["-o"]),
      prints: { content: namesWith(oneOf(["list", many(/^\.[\w./]*$/)], ["env", /^GO[A-Z]+$/])) },
      whenAllowed: {
        selectors: { valued: ["-C"] },
        options: {
          oneDash: "always", long: { changes: ["c", "w", "mod"], writes: ["o", "profile", "trace"] },
          harmlessValues: { mod: /^(readonly|vendor)$/, ldflags: /^(-[sw] ?)+$/ },
        },
      },
    },
    {
      names: ["gofmt"],
      reads: { flags: ["-l", "-d", "-e", "-s"], closed: true },
      about: asks(),
      changes: writesOutputs([], ["-w", "--write"]),
    },
    {
      names: ["cargo"],
      reads: {
        flags: ["-q", "--locked", "--offline", "--frozen", "--list"],
        closed: true,
        verbs: {
          "": ANY,
          ...each(
            ["pkgid", "locate-project", "search", "info", "version", "verify-project", "read-manifest"],
            cargo,
          ),
          ...each(["tree", "metadata"], {
            ...cargo,
            check: (_, command) =>
              command.args.some(({ text }) => ["--locked", "--frozen", "--no-deps"].includes(text)) ||
              !mayRelock(command, ["Cargo.toml"])
                ? undefined
                : "it rewrites Cargo.lock if that is out of date; add `--locked`",
          }),
          install: { needs: ["--list"], closed: true, maxOperands: 0 },
          fmt: spelled(
            [many("--all", "-q", ["-p", /^\w/]), oneOf(["--check", maybe("--all")], ["--", "--check"])],
            "`cargo fmt --check`",
          ),
          clippy: spelled(oneOf("--version", "-V"), "`cargo clippy --version`"),
          help: only([]),
        },
      },
      about: asks("-V", "-vV"),
      whenAllowed: {
        selectors: { flags: ["-q", "-v", "--quiet", "--verbose", "--locked", "--frozen", "--offline"] },
        selectingWords: [/^\+\w[\w.-]*$/], aliases: { t: "test" },
        options: {
          short: {
            runs: ["-Z", "-C"], writes: ["-o", "-d"], valued: ["-p", "-F", "-j", "-D", "-W", "-A", "-E"],
          },
          long: { changes: ["emit"], runs: ["config"], writes: ["db"] },
        },
      },
    },
    { names: ["rustfmt"], reads: { valued: ["--edition"], needs: ["--check"], closed: true }, about: asks() },
    {
      names: ["rustc"],
      reads: spelled(
        oneOf(
          "-vV",
          "-Vv",
          ["--version", "--verbose"],
          ["--print", /^(cfg|sysroot|target-list)$/],
          ["--explain", NAME],
        ),
        "`rustc -vV`",
      ),
      about: asks("-V"),
    },
    {
      names: ["rustup"],
      reads: spelled(
        oneOf(
          ["show", maybe("active-toolchain")],
          [oneOf("toolchain", "target", "component"), "list", maybe("--installed")],
          ["which", NAME],
        ),
        "`rustup show`",
      ),
      about: asks(),
    },
    {
      names: ["gem"],
      reads: subcommands(
        [
          "list", "info", "contents", "which", "dependency", "outdated", "env", "environment", "search",
          "specification",
        ],
        only(["-l", "-a", "-d", "-r", "-e", "-i", "--local", "--all", "--remote", "--exact"], 2),
      ),
      about: asks("-v"),
    },
    {
      names: ["bundle"],
      wraps: [launcher({ after: ["exec"] })],
      reads: {
        closed: true,
        verbs: {
          ...each(["outdated", "platform"], bundleListing),
          ...each(["list", "show", "info"], {
            ...bundleListing,
            check: (_, command) =>
              command.env.get("BUNDLE_FROZEN")?.text === "true" || !mayRelock(command, ["Gemfile", "gems.rb"])
                ? undefined
                : "it rewrites Gemfile.lock if that is out of date; put `BUNDLE_FROZEN=true` before it",
          }),
          config: forms(["", "list", "get *"]),
        },
      },
      about: asks("-v", "version"),
    },
    {
      names: ["ruby"],
      options: SCRIPT_SYNTAX,
      language: "other",
      reads: syntaxOr(["-c", "-cw", "-wc"], spelled("-v", "`ruby -c <file>`")),
      about: asks("-v"),
      changes: editsInPlace,
    },
    {
      names: ["php"],
      language: "other",
      reads: syntaxOr(["-l"], spelled(oneOf("-m", "-i", "--ini"), "`php -l <file>`")),
      about: asks("-v"),
      whenAllowed: { options: PHP_TOOL, selectingWords: ["-d", /^memory_limit=[\w-]+$/] },
    },
    {
      names: ["composer"],
      reads: subcommands(
        ["show", "outdated", "why", "depends", "licenses"],
        only(["-D", "-t", "-i", "--direct", "--tree", "--locked", "--format"], 1),
      ),
      about: asks("-V"),
      whenAllowed: { options: PHP_TOOL },
    },
    { names: ["phpunit", "pest", "phpstan", "psalm", "phpcs", "sail"], whenAllowed: { options: PHP_TOOL } },
    {
      names: ["dotnet"],
      reads: spelled(
        oneOf("--info", "--list-sdks", "--list-runtimes", ["nuget", "list", "source"]),
        "`dotnet --info`",
      ),
      about: asks(),
      whenAllowed: { goals: DOTNET },
    },
    {
      names: ["javap"],
      reads: spelled(
        [many(/^-(c|p|v|l|s|private|verbose)$/, [oneOf("-cp", "-classpath"), TEXT]), /^[^-@]/],
        "`javap -c <class>`",
      ),
    },
    {
      names: ["perl"],
      options: SCRIPT_SYNTAX,
      language: "other",
      reads: spelled(
        [perlFilter, many(/^\w[\w./-]*$/)],
        "a plain `print if /.../` or `s/.../.../` (sed and awk pass)",
      ),
      about: asks("-v"),
      changes: editsInPlace,
    },
    {
      names: [
        "bundler", "scala", "ninja", "g++", "ld", "semgrep", "trivy", "gitleaks",
        "elixir", "claude",
      ],
      about: asks(),
    },
    { names: ["swift"], about: asks(), whenAllowed: { goals: SWIFT } },
    { names: ["java", "javac", "kotlinc"], about: asks("-version") },
    {
      names: ["rubocop", "srb"],
      about: asks(),
      whenAllowed: { options: {
        short: { changes: ["-a", "-A", "-x"], writes: ["-o"], valued: ["-f", "-c", "-r"] }, abbreviates: true,
      } },
    },
    {
      names: ["rspec"],
      about: asks(),
      whenAllowed: { options: {
        short: { writes: ["-o"], valued: ["-e", "-f", "-r", "-t", "-I", "-P"] }, abbreviates: true,
      } },
    },
    { names: ["gcc", "clang"], about: asks("-v"), changes: writesOutputs(["-o"]) },
    { names: ["cc"], about: asks(), changes: writesOutputs(["-o"]) },
    { names: ["pre-commit"], takesSuffix: true, about: asks(), destroys: destroysWith(REMOVES_HOOKS, [/^uninstall/, REST]) },
    { names: ["lefthook"], takesSuffix: true, destroys: destroysWith(REMOVES_HOOKS, [/^uninstall/, REST]) },
    {
      names: ["golangci-lint"],
      about: asks("version"),
      whenAllowed: { options: {
        long: { writes: ["outformat"] },
        harmlessValues: { outformat: /^[\w,-]+$/, outputjsonpath: /^stdout$/, outputtextpath: /^stdout$/ },
      } },
    },
    { names: ["lua"], about: "-v" },
    { names: ["zig"], about: "version" },
    { names: ["xcodebuild"], about: "-version" },
    { names: ["shfmt"], changes: writesOutputs([], ["-w", "--write"]) },
  ];
}
