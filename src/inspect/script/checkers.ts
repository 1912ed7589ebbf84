import { basename } from "node:path";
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
  ].map((name): [string, string[]] => [
    name,
    ["test", "nextest", "check", "clippy", "vet", "lint", "verify"],
  ]),
  ["ruff", ["check", "--check"]],
  ["biome", ["check", "ci", "lint"]],
  ["prettier", ["--check"]],
  ["black", ["--check"]],
  ["node", ["--test"]],
  ["playwright", ["test"]],
  ["terraform", ["validate", "test"]],
]);
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun", "composer"];
const CHECKING_SCRIPT = /^(t|test|lint|check|type-?check|verify|validate)(:(?!fix)|$)/;

/** The run of tests or a linter that a value comes from. */
export const checkIn = (value: Value, { checks }: Facts) =>
  partsOf(value).find((part): part is Operation => isOperation(part, "run") && checks.has(part.args));

/** Whether the command runs a project's tests or linters. */
export function isChecker(argv: Value[]): boolean {
  const written = wordsOf(argv.slice(0, 30));
  const isKnown = (word: string) => CHECKERS.has(basename(word)) || PACKAGE_MANAGERS.includes(word);
  if (!written.some(isKnown) || written.some((word) => /^--(fix|write|version)$/.test(word))) return false;
  const skipped = /^(xargs |(docker|podman)\b.* (exec|run) )/.test(written.join(" "))
    ? written.findIndex(isKnown)
    : written[0] === "timeout"
      ? 2
      : 0;
  const plain = written.slice(skipped);
  return [plain, withoutLaunchers(plain)].some(([path = "", ...args]) => {
    const name = basename(path);
    if (PACKAGE_MANAGERS.includes(name)) return args.some((arg) => CHECKING_SCRIPT.test(arg));
    return CHECKERS.has(name) && (CHECKERS.get(name)?.some((word) => args.includes(word)) ?? true);
  });
}
