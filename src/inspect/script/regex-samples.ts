import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";
import { regexOf } from "./operations.ts";

/** Stands where a pattern takes any word. */
export const FILLER = "x";
/** Marks where a pattern would take a space but needs none. */
const GAP = "\uE000";
const MAX_TEXTS = 24;
const MAX_LENGTH = 400;

type CharacterChoice = AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass;

const takes = ({ raw }: AST.Node, character: string) => new RegExp(`^${raw}$`).test(character);
const isChoice = (node: AST.Element): node is CharacterChoice => /Class$|Set$/.test(node.type);

function characterFor(choice: CharacterChoice): string {
  const written = choice.raw.replace(/^\[|\\/g, "");
  return [FILLER, " ", "1", ...written].find((character) => takes(choice, character)) ?? "";
}

function textsOfRepeat({ element, min, max }: AST.Quantifier): string[] {
  const gap = max === Infinity && isChoice(element) && takes(element, " ") ? GAP : "";
  const once = min === 0 ? [""] : textsOf(element);
  return once.map((text) => gap + text.repeat(Math.min(min, MAX_LENGTH)).slice(0, MAX_LENGTH) + gap);
}

function textsOfSequence({ elements }: AST.Alternative): string[] {
  // `(?=.*--force)` asks for something farther on.
  const ahead = elements.flatMap((each) =>
    each.type === "Assertion" && each.kind === "lookahead" && !each.negate ? [textsOfChoices(each)] : [],
  );
  return [...elements.map(textsOf), ...ahead].reduce(
    (starts, ends) => ends.flatMap((end) => starts.map((start) => start + end)).slice(0, MAX_TEXTS),
    [""],
  );
}

function textsOfChoices({ alternatives }: { alternatives: AST.Alternative[] }): string[] {
  const texts = alternatives.flatMap(textsOfSequence);
  // `(^|[;&|])` and `(\s|$)` only mark where a command or a word ends.
  const isEdge = texts.includes("") && !texts.some((text) => /\w/.test(text));
  return isEdge ? [""] : texts;
}

function textsOf(node: AST.Element): string[] {
  if (isChoice(node)) return [characterFor(node)];
  if (node.type === "Character") return [String.fromCodePoint(node.value)];
  if (node.type === "Quantifier") return textsOfRepeat(node);
  return node.type === "Group" || node.type === "CapturingGroup" ? textsOfChoices(node) : [""];
}

function textsRead(pattern: string, flags: string): string[] {
  try {
    return textsOfChoices(parseRegExpLiteral(regexOf(pattern, flags)).pattern);
  } catch {
    // It is no pattern in this dialect.
    return [];
  }
}

/** Guesses at texts that a regular expression of any dialect matches. Only trying one says whether it does. */
export function textsMatching(pattern: string): string[] {
  const dialects = [pattern.includes("\n") ? "x" : "", ...(/\\[(|]/.test(pattern) ? ["b"] : [])];
  const texts = dialects.flatMap((flags) => textsRead(pattern, flags));
  const spaced = (text: string) => text.replace(/(?<=[\w|>])\uE000+(?=[\w|>-])/g, " ").replaceAll(GAP, "");
  return [...new Set(texts.map(spaced))];
}
