import { basename } from "node:path";
import { matchesGlob } from "../../../core/globs.ts";
import { pathFrom } from "../../../core/paths.ts";
import { hasOnly, parseOptions } from "../../../shell/options.ts";
import type { SimpleCommand, UnknownPart, Wrapped } from "../../../shell/types.ts";
import { fillPlaceholder, literal, unknown } from "../../../shell/word.ts";
import type { CommandLine } from "../../command-line.ts";
import { asks, DIGITS, fits, many, oneOf, REST, TEXT, textsOf } from "../../forms.ts";
import { wordsAfter, writes } from "../../paths/changes.ts";
import { configUnder, NAMES_HIDDEN } from "../../paths/listings.ts";
import { none } from "../../paths/opens.ts";
import { pathsUnder, patternsOfAll, printedBy } from "../../paths/patterns.ts";
import { namesWith } from "../../printing/common-output.ts";
import { holdsSafeNames } from "../../printing/safe-names.ts";
import type { Program } from "../../program.ts";
import { transparent } from "../../wrapping/common-wrappers.ts";
import { readFind, splitFind } from "./arguments.ts";
import { whyFindWrites } from "./reads.ts";

export function findPrograms(): Program[] {
  const safeTest = oneOf(
    [/^-i?(name|path)$/, TEXT],
    ["-type", /^[fd]$/],
    ["-maxdepth", DIGITS],
    "-not",
    /^-print0?$/,
  );
  return [
    {
      names: ["find"],
      wraps: [transparent(findActions)],
      reads: { ignoresUnknown: true, check: (_, command) => whyFindWrites(command) },
      about: asks(),
      changes: (command, line) =>
        readFind(command).deletes
          ? [{ effect: "delete-tree", patterns: printedBy(command, line), swept: configFound(command, line) }]
          : writes(wordsAfter(command, /^-f(print[f0]?|ls)$/)),
      // A name that it pastes into a script cannot be followed there.
      opens: (command) =>
        command.args.some(({ text }) => text === "-c")
          ? [unknown({ kind: "output", writers: [command], splits: false }, "{}")]
          : [],
      prints: {
        content: namesWith(many(/^(?!-(f?printf|f?ls|exec|ok|files0)|.*[\s/]-)/s)),
        safeNames: (texts, cwd) => fits(texts, [TEXT, many(safeTest)]) && holdsSafeNames(cwd, texts[0] ?? ""),
        paths(command, line) {
          const { roots, names } = readFind(command);
          return pathsUnder(patternsOfAll(roots, line, command), names);
        },
        config: configFound,
      },
    },
    {
      names: ["fd"],
      aliases: ["fdfind"],
      wraps: [transparent(fdActions)],
      reads: {
        valued: ["-e", "-t", "-E", "-d", "-S", "--extension", "--type", "--exclude", "--max-depth"],
        refused: FD_ACTIONS,
      },
      about: asks(),
      opens: none,
      prints: { content: ({ args }) => hasOnly(parseOptions(args), FD_FILTERS) && "names" },
    },
  ];
}

const FD_ACTIONS = ["-x", "-X", "--exec", "--exec-batch"];
// biome-ignore format: a table
const FD_FILTERS = [
  "-e", "-t", "-H", "-I", "-0", "-d", "-E", "-g", "-a", "-i", "-u", "--extension", "--type", "--hidden",
  "--exclude", "--max-depth",
];

function findActions(command: SimpleCommand): Wrapped | undefined {
  const { actions } = splitFind(command.args);
  if (actions.length === 0) return undefined;
  const { roots } = readFind(command);
  const commands = actions.map(({ action, words, inBatches = false }) => ({
    words: words.map((word) => fillPlaceholder(word, "{}", { kind: "found", roots, splits: inBatches })),
    cwd: action.endsWith("dir") ? undefined : command.cwd,
    stdin: { kind: command.stdin.kind === "none" ? "none" : "unknown" } as const,
  }));
  return { itself: command.words, commands };
}

function fdActions({ words }: Pick<SimpleCommand, "words">): Wrapped | undefined {
  const texts = textsOf(words);
  const start = texts.findIndex((text) => FD_ACTIONS.includes(text ?? ""));
  if (start < 0 || start === words.length - 1) return undefined;
  const end = texts.includes(";", start) ? texts.indexOf(";", start) : words.length;
  if (texts.slice(start, end).includes(undefined)) return { scripts: [{ text: undefined }] };
  const found: UnknownPart = { kind: "found", roots: [literal(".")], splits: true };
  const inner = words
    .slice(start + 1, end)
    .map(({ text, source }) =>
      fillPlaceholder(literal(text.replace(/\{[/.]+\}/g, "{}"), source), "{}", found),
    );
  if (inner.every(({ known }) => known)) inner.push(unknown(found, "{}"));
  const itself = words.toSpliced(start, end + 1 - start);
  const rest = fdActions({ words: itself }) ?? { itself };
  return { ...rest, commands: [...(rest.commands ?? []), { words: inner, stdin: { kind: "unknown" } }] };
}

function configFound(find: SimpleCommand, line: CommandLine): string[] {
  const texts = find.args.map(({ text }) => text);
  const leavesOut =
    texts.some((text) => ["-not", "!", "-prune"].includes(text)) &&
    texts.some((text) => NAMES_HIDDEN.test(text));
  if (leavesOut || fits(texts, [REST, "-maxdepth", /^[01]$/, REST])) return [];
  const { roots, names } = readFind(find);
  // `-iname` ignores case, and so does PowerShell.
  return configUnder(roots, find, line).filter((file) =>
    names.some((name) =>
      matchesGlob(
        name.toLowerCase(),
        (name.includes("/") ? pathFrom(line.checkout.root, file) : basename(file)).toLowerCase(),
      ),
    ),
  );
}
