import { concatMap } from "../core/concat-map.ts";
import type { SimpleCommand, Word } from "../shell/types.ts";

/** An argument's text; undefined when only running the command would tell. */
type Text = string | undefined;

/**
 * A shape that arguments may have. A string, a pattern or a function takes exactly one argument, so text
 * inside one can never pass for the next. An array is a sequence.
 */
export type Form = string | RegExp | ((text: Text) => boolean) | Form[] | { choices: Form[]; repeats?: true };

export const oneOf = (...choices: Form[]): Form => ({ choices });
export const maybe = (...choices: Form[]): Form => oneOf([], ...choices);
export const many = (...choices: Form[]): Form => ({ choices, repeats: true });
export const oneOrMore = (...choices: Form[]): Form => [oneOf(...choices), many(...choices)];

export const OPERAND = /^[^-]/;
export const NAME = /^\w+$/;
export const DIGITS = /^\d+$/;
export const TEXT = /./s;
/** Any arguments, known or not. */
export const REST = many(() => true);
/** Operands, known or not, with no dash in what is known. */
export const DASHLESS = many((text) => !text?.includes("-"));

/** Arguments among which these come, in this order. */
export const having = (...steps: Form[]): Form => [REST, ...steps.flatMap((step) => [step, REST])];

/** `--version`, `--help`, or one of these. */
export const asks = (...others: Form[]): Form => oneOf("--version", "--help", ...others);

export const textsOf = (words: readonly Word[]): Text[] =>
  words.map(({ known, text }) => (known ? text : undefined));

export function fits(texts: readonly Text[], form: Form): boolean {
  return ends(form, texts, [0]).includes(texts.length);
}

export const argumentsFit = ({ args }: SimpleCommand, form: Form) => fits(textsOf(args), form);

/** Where the form can end, from any of these starts. All ways are tried at once, so nothing backtracks. */
function ends(form: Form, texts: readonly Text[], starts: number[]): number[] {
  if (starts.length === 0) return starts;
  if (form === REST) {
    const all: number[] = [];
    for (let at = starts.reduce((least, each) => Math.min(least, each)); at <= texts.length; at++)
      all.push(at);
    return all;
  }
  if (Array.isArray(form)) return form.reduce<number[]>((from, step) => ends(step, texts, from), starts);
  if (typeof form !== "object" || form instanceof RegExp)
    return starts.filter((at) => at < texts.length && takes(form, texts[at])).map((at) => at + 1);
  const once = (from: number[]) => concatMap(form.choices, (choice) => ends(choice, texts, from));
  const reached = new Set(form.repeats ? starts : once(starts));
  if (form.repeats) for (const at of reached) for (const next of once([at])) reached.add(next);
  return [...reached];
}

function takes(form: string | RegExp | ((text: Text) => boolean), text: Text): boolean {
  if (typeof form === "function") return form(text);
  return text !== undefined && (typeof form === "string" ? form === text : form.test(text));
}
