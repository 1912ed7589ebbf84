import { basename } from "node:path";
import { programNamed } from "../../programs/registry.ts";
import { withoutLaunchers } from "../../programs/wrapping/follow.ts";
import type { Facts } from "./facts.ts";
import { isOperation, type Operation, partsOf, type Value, wordsOf } from "./values.ts";

/**
 * Programs that judge a project and exit 1 (or 101, or 3) when it fails. With a list, only those subcommands do.
 * `make` and `tsc` are left out, because they exit 2.
 */
const CHECKERS = new Map<string, string[] | undefined>([
  ...[
    "pytest",
    "unittest",
    "tox",
    "nox",
    "mypy",
    "pyright",
    "flake8",
    "pylint",
    "jest",
    "vitest",
    "mocha",
    "eslint",
  ].map((name) => [name, undefined] as const),
  ...[
    "rspec",
    "rubocop",
    "phpunit",
    "phpstan",
    "shellcheck",
    "golangci-lint",
    "gitleaks",
    "pre-commit",
    "bats",
    "ctest",
    "stylelint",
    "oxlint",
    "markdownlint",
    "yamllint",
    "hadolint",
    "tflint",
    "actionlint",
    "bandit",
    "ktlint",
    "swiftlint",
    "pest",
    "ava",
    "sqlfluff",
    "pycodestyle",
    "pydocstyle",
    "pyflakes",
    "py_compile",
    "codespell",
    "cspell",
    "vale",
    "staticcheck",
    "cfn-lint",
    "ansible-lint",
    "markdownlint-cli2",
    "commitlint",
    "checkov",
    "knip",
    "xo",
    "standard",
    "kubeconform",
    "kubeval",
    "tfsec",
    "detekt",
    "phpcs",
    "psalm",
    "brakeman",
    "luacheck",
    "lychee",
    "svelte-check",
  ].map((name) => [name, undefined] as const),
  ...[
    "cargo",
    "go",
    "dotnet",
    "mvn",
    "mvnw",
    "gradle",
    "gradlew",
    "mix",
    "swift",
    "deno",
    "rake",
    "just",
    "flutter",
    "rails",
    "dart",
    "sbt",
    "bazel",
    "turbo",
    "nx",
    "task",
    "zig",
    "xcodebuild",
    "meson",
  ].map((name): [string, string[]] => [
    name,
    ["test", "nextest", "check", "clippy", "vet", "lint", "verify"],
  ]),
  ["ruff", ["check", "--check"]],
  ["biome", ["check", "ci", "lint"]],
  ["prettier", ["--check"]],
  ["black", ["--check"]],
  ["isort", ["--check", "--check-only"]],
  ["rustfmt", ["--check"]],
  ["buf", ["lint"]],
  ["helm", ["lint"]],
  // Under Bun, `process.execPath` is Bun itself.
  ["node", ["--test", "--check", "test"]],
  ["playwright", ["test"]],
  ["terraform", ["validate", "test", "-check"]],
]);
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun", "composer"];
const CHECKING_VERB = /^(test|lint|check|validate|verify)$/;
const GRADLE_CHECK = /^(:?[\w-]+:)*((test|lint|check|detekt)([A-Z$].*)?|\w+(Test|Check)s?)$/;
const CHECKING_SCRIPT = /^(t|test|lint|check|type-?check|verify|validate)(:(?!fix)|$)/;

/** The run of tests or a linter that a value comes from. */
export const checkIn = (value: Value, { checks }: Facts) =>
  partsOf(value).find((part): part is Operation => isOperation(part, "run") && checks.has(part.args));

/** `dbt test`, `conftest verify`: to a program that we do not know, these words are subcommands. */
function isCheckByVerb(words: string[]): boolean {
  if (!words.some((word) => CHECKING_VERB.test(word))) return false;
  const [program = "", verb = ""] = withoutLaunchers(words);
  return /^[a-z][\w-]*$/.test(program) && CHECKING_VERB.test(verb) && !programNamed(program);
}

/** Whether the command runs a project's tests or linters. */
export function isChecker(argv: Value[]): boolean {
  const written = wordsOf(argv.slice(0, 30));
  const isKnown = (word: string) => CHECKERS.has(basename(word)) || PACKAGE_MANAGERS.includes(word);
  const framework = written.findIndex((word) => /(^|\/)(manage\.py|artisan)$/.test(word));
  if (framework !== -1) return /^(test|check)$/.test(written[framework + 1] ?? "");
  if (written.some((word) => /^--(fix|write|version)$/.test(word))) return false;
  if (!written.some(isKnown)) return isCheckByVerb(written);
  const skipped = /^(xargs |(docker|podman)\b.* (exec|run) )/.test(written.join(" "))
    ? written.findIndex(isKnown)
    : written[0] === "timeout"
      ? 2
      : 0;
  const plain = written.slice(skipped);
  return [plain, withoutLaunchers(plain)].some(([path = "", ...args]) => {
    const name = basename(path);
    if (PACKAGE_MANAGERS.includes(name)) return args.some((arg) => CHECKING_SCRIPT.test(arg));
    if (name.startsWith("gradle") && args.some((arg) => GRADLE_CHECK.test(arg))) return true;
    return CHECKERS.has(name) && (CHECKERS.get(name)?.some((word) => args.includes(word)) ?? true);
  });
}

/** A project's own script that its name shows to be a check. */
export const isCheckingScript = (argv: Value[]) =>
  wordsOf(argv.slice(0, 2)).some((word) =>
    /^(?!.*(hooks|\.claude)\/).*\b(scripts|bin|tools)\/(run[-_])?(tests?|lint|checks?|verify|validate)\b/.test(
      word,
    ),
  );

const REPORTS_ON_STDERR =
  /\b(unittest|py_compile|black|isort|jest|gitleaks|cargo (check|clippy)|go vet|node --check)\b|--silent/;
const ALWAYS_PRINTS =
  /^(ls|date|make|tsc|prettier|gdformat|pint|(ruff|dart|biome) format|(npm|pnpm|yarn) (run|install|ci|audit)|git( -C \S+)? (status|diff|log|show|stash|pull|commit|rev-parse|ls-files|check-ignore|grep|describe|symbolic-ref|merge-base|rev-list|branch --show-current))( |$)/;
const isPrinter = ([path = "", ...args]: string[]) => ALWAYS_PRINTS.test([basename(path), ...args].join(" "));
/** In a shell script these are followed as utilities. */
const UTILITY = /^(echo|cat|grep|rg|jq|which|pwd|wc)( |$)/;

/** Whether the command says something on stdout, as a check does when it fails. */
export function printsOnStdout(argv: Value[], { checks }: Facts, isShell: boolean): boolean {
  const words = wordsOf(argv.slice(0, 30));
  const line = words.join(" ");
  if (checks.has(argv)) return !REPORTS_ON_STDERR.test(line);
  if (!isShell && UTILITY.test(line)) return !/ (-[a-zA-Z]*q|--quiet)/.test(line);
  const isQuiet = / (-q|-s|--quiet|--silent|--is-ancestor|--log-?level\S*)( |$)/.test(line);
  // Looking behind launchers is slow, so it waits until some word starts such a command.
  if (isQuiet || !words.some((_, at) => isPrinter(words.slice(at)))) return false;
  return [words, withoutLaunchers(words)].some(isPrinter);
}
