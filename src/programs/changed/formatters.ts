import type { CanonicalCommand } from "../canonical/read.ts";
import type { Change } from "../paths/changes.ts";

/** A form of a program that writes. */
export interface Writer {
  programs: string[];
  /** It needs one of these subcommands, one of `with`, and none of `unless`. */
  verbs?: string[];
  with?: string[];
  unless?: string[];
}

/** With one of these, a tool only reports. */
// biome-ignore format: a table
export const CHECKING = [
  "--check", "--dry-run", "--dry", "--version", "--help", "--check-only", "--check-formatted",
  "--verify-no-changes", "--lint", "--test",
];

// biome-ignore format: a table
export const FORMATTERS: Writer[] = [
  { programs: ["black", "isort", "rustfmt", "docformatter"], unless: ["--diff", "-c"] },
  { programs: ["pint", "phpcbf", "rector", "swiftformat", "pyupgrade", "lint-staged", "oxfmt", "stylua", "sort-package-json", "mdformat", "treefmt", "csharpier"], unless: ["check"] },
  { programs: ["gofmt", "goimports", "gofumpt", "golines", "shfmt", "prettier", "buf", "codespell", "typos", "misspell"], with: ["-w", "--write-changes"] },
  { programs: ["clang-format", "autopep8", "yapf", "autoflake", "swift-format", "swift"], with: ["-i"] },
  { programs: ["ruff", "cargo", "go", "deno", "mix", "dotnet", "dprint", "terraform", "tofu", "taplo", "zig", "golangci-lint", "php-cs-fixer", "gci", "sqlfluff", "nx", "melos"], verbs: ["format", "fmt", "fix", "write", "format:write"], unless: ["--diff", "-check", "-n"] },
  { programs: ["dart", "flutter"], verbs: ["format"], unless: ["--output=none", "none", "-onone"] },
];

/** The row that a use of `program` fits. `verbs` are those of its arguments that may be its subcommand. */
export function writerOf(
  rows: Writer[],
  program: string,
  args: string[],
  verbs: string[],
): Writer | undefined {
  const has = (words: string[] = []) => args.some((text) => words.includes(text));
  return rows.find(
    (row) =>
      row.programs.includes(program) &&
      (row.verbs?.some((verb) => verbs.includes(verb)) ?? true) &&
      (!row.with || has(row.with)) &&
      !has(row.unless) &&
      !has(CHECKING),
  );
}

export function filesFormatted({ program, operands, source }: CanonicalCommand): Change[] {
  if (!FORMATTERS.some(({ programs }) => programs.includes(program))) return [];
  const args = source.args.map(({ text }) => text);
  const row = writerOf(FORMATTERS, program, args, [operands[0]?.text ?? ""]);
  return row ? [{ effect: "write", words: operands.slice(row.verbs ? 1 : 0), reformats: true }] : [];
}
