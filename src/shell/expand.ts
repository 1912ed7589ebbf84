import type { ParsedScript, Word as WordNode, WordPart } from "unbash";
import { concatMap } from "../core/concat-map.ts";
import { checkArithmetic } from "./arithmetic.ts";
import { report } from "./findings.ts";
import { literalOutput, soleWriter } from "./output.ts";
import { expandParameter } from "./parameter.ts";
import { isolated, lookUp, NAME_MARKER, nested, shareStdin, spend, Unreadable, type Walk } from "./state.ts";
import type { Piece, SimpleCommand, UnknownPart, Word } from "./types.ts";
import { walkScript } from "./walk.ts";
import { fillPlaceholder, fromPieces, literal, NUMBER, OPAQUE, show } from "./word.ts";

const MAX_BRACE_WORDS = 256;
/** Stands between the fields of a word that splits. */
const BREAK = null;

/** The arguments that one typed word becomes. */
export function expandWord(walk: Walk, node: WordNode): Word[] {
  const words = expandFields(walk, node);
  const { spliced } = walk;
  return spliced ? words.map((word) => fillPlaceholder(word, NAME_MARKER, spliced)) : words;
}

function expandFields(walk: Walk, node: WordNode): Word[] {
  spend(walk, 1);
  if (!node.parts && node.text[0] !== "~") return [literal(node.value, node.text)];
  return concatMap(expandBraces(walk, partsOf(node)), (parts) => {
    const fields: Piece[][] = [[]];
    for (const piece of expandParts(walk, parts, true)) {
      if (piece === BREAK) fields.push([]);
      else fields.at(-1)?.push(piece);
    }
    return fields.filter((field) => field.length > 0).map((field) => fromPieces(field, node.text));
  });
}

/** A word where the shell neither splits nor globs: an assignment, a herestring, a test. */
export function expandValue(walk: Walk, node: WordNode): Word {
  return joinParts(walk, partsOf(node), node.text);
}

export function joinParts(walk: Walk, parts: readonly WordPart[], source: string, tilde = true): Word {
  return fromPieces(
    expandParts(walk, parts, false, tilde).filter((piece) => piece !== BREAK),
    source,
  );
}

function partsOf(node: WordNode): readonly WordPart[] {
  return node.parts ?? [textPart(node.value, node.text)];
}

function textPart(value: string, text = value): WordPart {
  return { type: "Literal", value, text, pos: 0, end: 0 };
}

function expandParts(
  walk: Walk,
  parts: readonly WordPart[],
  splitting: boolean,
  tilde = true,
): (Piece | null)[] {
  spend(walk, parts.length);
  return concatMap(parts, (part, index): (Piece | null)[] => {
    switch (part.type) {
      case "Literal":
        return tilde && index === 0 && part.text[0] === "~" ? expandTilde(walk, part.value) : [part.value];
      case "SingleQuoted":
        return [part.value];
      case "AnsiCQuoted":
        // The shell ends the text at a NUL.
        return [part.value.split("\0")[0] as string];
      case "DoubleQuoted":
      case "LocaleString":
        return ["", ...expandParts(walk, part.parts, false, false)];
      case "Glob":
      case "ExtendedGlob":
      case "BraceExpansion":
        return [expandPattern(walk, part, splitting)];
      case "ProcessSubstitution":
        return [
          { kind: "pipe", writers: substitute(walk, part.script, part.operator === ">"), splits: false },
        ];
      case "ArithmeticExpansion":
        checkArithmetic(walk, part.expression, part.text);
        return [NUMBER];
      default: {
        const pieces = nested(walk, () =>
          part.type === "CommandExpansion" ? commandOutput(walk, part.script) : expandParameter(walk, part),
        );
        for (const piece of pieces) spend(walk, typeof piece === "string" ? piece.length / 16 : 1);
        return splitting ? splitFields(walk, pieces) : pieces;
      }
    }
  });
}

function expandTilde(walk: Walk, text: string): Piece[] {
  const user = /^~([^/]*)/.exec(text)?.[1] ?? "";
  const rest = text.slice(user.length + 1);
  if (user === "") return [...lookUp(walk, "HOME").pieces, rest];
  return [/^[a-z_]/i.test(user) ? { kind: "inherited", name: `~${user}`, splits: false } : OPAQUE, rest];
}

function expandPattern(
  walk: Walk,
  part: Extract<WordPart, { type: "Glob" | "ExtendedGlob" | "BraceExpansion" }>,
  splitting: boolean,
): Piece {
  const inner = part.parts && nested(walk, () => joinParts(walk, part.parts ?? [], part.text, false));
  const isVerbatim = !/["'\\$`]/.test(part.text) && inner?.known !== false;
  if (!splitting) return isVerbatim ? part.text : OPAQUE;
  // In zsh the brackets hold qualifiers, which can run commands.
  if (part.type === "ExtendedGlob")
    report(walk, "evaluated", `${show(part.text)} means different things to bash and zsh`);
  return part.type === "Glob" && isVerbatim
    ? { kind: "glob", pattern: part.text, splits: false }
    : { ...OPAQUE, splits: true };
}

function substitute(walk: Walk, script: ParsedScript | undefined, isFed = false): SimpleCommand[] {
  if (!script) throw new Unreadable("a substitution in the command cannot be parsed");
  // Its text is read again at each level of nesting.
  spend(walk, 8 + (script.end - script.pos) / 16);
  shareStdin(walk);
  return isolated(walk, () => {
    if (isFed) walk.stdin = { kind: "unknown" };
    return walkScript(walk, script);
  });
}

export function commandOutput(walk: Walk, script: ParsedScript | undefined): Piece[] {
  const writers = substitute(walk, script);
  // `$(<file)` prints the file without any command.
  if (writers.length === 0) return [OPAQUE];
  const writer = soleWriter(writers);
  const text = writer && literalOutput(writer);
  if (text === undefined) return [{ kind: "output", writers, isWhole: writer !== undefined, splits: false }];
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return [text.slice(0, end)];
}

function splitFields(walk: Walk, pieces: Piece[]): (Piece | null)[] {
  const separators = walk.state.variables.get("IFS");
  if (separators) {
    const blanksOnly = separators.known && separators.text.trim() === "";
    if (!blanksOnly || pieces.some((piece) => typeof piece === "string" && /\s/.test(piece)))
      return [{ ...OPAQUE, splits: true }];
  }
  return concatMap(pieces, (piece): (Piece | null)[] => {
    if (typeof piece !== "string") return [{ ...piece, splits: piece.kind !== "number" }];
    return (piece.match(/[ \t\n]+|[*?[].*?(?=[ \t\n]|$)|[^ \t\n*?[]+/gs) ?? []).map(
      (text): UnknownPart | string | null => {
        spend(walk, 1);
        if (/^[ \t\n]/.test(text)) return BREAK;
        return /^[*?[]/.test(text) ? { kind: "glob", pattern: text, splits: false } : text;
      },
    );
  });
}

/** Expands the simple forms, `{a,b}` and `{1..5}`. Any other is left in place, to become an unknown part. */
function expandBraces(walk: Walk, parts: readonly WordPart[]): (readonly WordPart[])[] {
  if (!parts.some(({ type }) => type === "BraceExpansion")) return [parts];
  let words: WordPart[][] = [[]];
  for (const [index, part] of parts.entries()) {
    // `$a{b,c}` names the variables `ab` and `ac`.
    const expands = part.type === "BraceExpansion" && parts[index - 1]?.type !== "SimpleExpansion";
    const choices = (expands && braceChoices(part.text.slice(1, -1), MAX_BRACE_WORDS / words.length)) || [
      [part],
    ];
    spend(walk, words.length * choices.length * (index + 1));
    words = words.flatMap((word) => choices.map((choice) => [...word, ...choice]));
  }
  return words;
}

function braceChoices(body: string, most: number): WordPart[][] | undefined {
  const range = /^(0|[1-9]\d*)\.\.([1-9]\d*)$/.exec(body);
  if (range) {
    const length = Number(range[2]) - Number(range[1]) + 1;
    if (length < 1 || length > most) return [[{ type: "SimpleExpansion", text: "$RANDOM", pos: 0, end: 0 }]];
    return Array.from({ length }, (_, step) => [textPart(`${Number(range[1]) + step}`)]);
  }
  const choices = body.split(",");
  if (choices.length < 2 || choices.length > most || /[{}"'\\$`[\]()]/.test(body)) return undefined;
  return choices.map((choice) =>
    (choice.match(/[*?]|[^*?]+/g) ?? []).map(
      (text): WordPart =>
        text === "*" || text === "?"
          ? { type: "Glob", kind: "star", text, value: text, pos: 0, end: 0 }
          : textPart(text),
    ),
  );
}
