import { posix } from "node:path";
import { rememberedByText } from "../../core/remembered.ts";
import { MAX_TEXT, type Operator } from "./values.ts";

/** A value once the input is given. Undefined is one that is still not known. */
export type Known =
  string | number | boolean | null | RegExp | Known[] | { [key: string]: Known | undefined };

const CLASSES: Record<string, string> = {
  space: "\\s",
  blank: " \\t",
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  digit: "0-9",
  upper: "A-Z",
  lower: "a-z",
  cntrl: "\\x00-\\x1f",
};

/** A pattern of Python, POSIX or JavaScript. The flag `b` is POSIX basic syntax, and `x` Python's verbose one. */
function translated(pattern: string, flags: string): RegExp {
  const [, inline = "", rest = ""] = /^(?:\(\?([imsx]+)\))?(.*)$/s.exec(pattern) ?? [];
  const all = flags + inline;
  let source = all.includes("x") ? rest.replace(/(\\.|\[[^\]]*\])|#.*|\s/g, "$1") : rest;
  if (all.includes("b"))
    source = source.replace(/\\?[(){}|+?]|\\./g, (mark) =>
      mark.length === 1 ? `\\${mark}` : mark.replace(/\\([(){}|+?])/, "$1"),
    );
  source = source
    .replace(/\[:(\w+):\]/g, (_, name) => CLASSES[name] ?? "")
    .replace(
      /\\./g,
      (mark) => ({ "\\<": "\\b", "\\>": "\\b", "\\A": "^", "\\Z": "$", "\\z": "$", "\\K": "" })[mark] ?? mark,
    )
    .replaceAll("(?P<", "(?<");
  return new RegExp(source, [..."gims"].filter((flag) => all.includes(flag)).join(""));
}

/** Each trial call meets the same patterns. */
const withFlags = rememberedByText((flags) => rememberedByText((pattern) => translated(pattern, flags)));
export const regexOf = (pattern: string, flags: string) => withFlags(flags)(pattern);

export const escapeRegex = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function globSource(glob: string, star = ".*"): string {
  const [, before, choices = "", after = ""] = /^([^\\()]*)@\(([^\\()]*)\)(.*)/s.exec(glob) ?? [];
  if (before !== undefined)
    return `${globSource(before)}(?:${choices
      .split("|")
      .map((one) => globSource(one))
      .join("|")})${globSource(after)}`;
  if (/[@+!?*]\(/.test(glob.replace(/\\./g, "")) && glob.includes(")"))
    throw new SyntaxError("extended glob");
  return glob.replace(/\\(.)|\[[!^]?(?:\[:\w+:\]|\\.|[^\]])+\]|\*+|./gs, (mark, quoted) => {
    if (mark.length > 2 && mark.startsWith("[")) return mark.replace("[!", "[^");
    return mark.startsWith("*") ? star : mark === "?" ? "." : escapeRegex(quoted ?? mark);
  });
}

export const globRegex = rememberedByText((glob) => translated(`^${globSource(glob)}$`, "s"));

/** `${text#pattern}` and its kin. */
function stripped(text: string, glob: string, how: string): string {
  const whole = globRegex(glob);
  const lengths = [...Array(text.length + 1).keys()];
  const isPrefix = how.startsWith("#");
  const fits = (length: number) =>
    whole.test(isPrefix ? text.slice(0, length) : text.slice(text.length - length));
  const length = (how.length === 1 ? lengths.find(fits) : lengths.findLast(fits)) ?? 0;
  return isPrefix ? text.slice(length) : text.slice(0, text.length - length);
}

const text = (value: Known | undefined) => String(value ?? "");
const isMap = (value: Known | undefined): value is Record<string, Known> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof RegExp);
const isSame = (a: Known | undefined, b: Known | undefined) =>
  typeof a === "object" && typeof b === "object"
    ? JSON.stringify(a) === JSON.stringify(b)
    : text(a) === text(b);

const itemsIn = (value: Known): Known[] =>
  Array.isArray(value) ? value : isMap(value) ? Object.keys(value) : [...text(value)];

export function calculate(mark: string, a: number, b: number): number | undefined {
  const result = { "+": a + b, "-": a - b, "*": a * b, "|": a | b }[mark];
  return Number.isNaN(result) ? undefined : result;
}

/** Python's `split` with a limit leaves the rest as it is. */
function splitAtMost(whole: string, by: Known, most: number): string[] {
  const rest = by ? whole : whole.trimStart();
  const found = most > 0 && regexOf(by ? escapeRegex(text(by)) : "\\s+", "").exec(rest);
  if (!found) return by || rest ? [rest] : [];
  return [
    rest.slice(0, found.index),
    ...splitAtMost(rest.slice(found.index + found[0].length), by, most - 1),
  ];
}

/** An empty list is false, as in Python. JavaScript code asks for its length. */
export const isTruthy = (value: Known): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** What each operator gives for arguments that are all known. One that throws gives nothing known. */
export const OPERATIONS: Partial<Record<Operator, (...args: Known[]) => Known | undefined>> = {
  equals: isSame,
  contains(whole, part) {
    if (Array.isArray(whole)) return whole.some((item) => isSame(item, part));
    return isMap(whole) ? Object.hasOwn(whole, text(part)) : text(whole).includes(text(part));
  },
  startsWith: (whole, starts) => [starts].flat().some((start) => text(whole).startsWith(text(start))),
  endsWith: (whole, ends) => [ends].flat().some((end) => text(whole).endsWith(text(end))),
  search: (whole, pattern) =>
    text(whole).search(pattern instanceof RegExp ? pattern : regexOf(text(pattern), "")) >= 0,
  glob: (whole, glob) => globRegex(text(glob)).test(text(whole)),
  not: (value) => !isTruthy(value),
  less: (a, b) => Number(a) < Number(b),
  arithmetic: (mark, a, b) =>
    mark === "+" && [a, b].some((side) => typeof side === "string")
      ? undefined
      : calculate(text(mark), Number(a), Number(b)),
  match(whole, pattern, group) {
    const regex = pattern instanceof RegExp ? pattern : regexOf(text(pattern), "");
    if (regex.global) return undefined;
    const found = regex.exec(text(whole));
    return (typeof group === "number" ? found?.[group] : found?.groups?.[text(group)]) ?? null;
  },
  lines: (value) => (value ? text(value).split("\n") : []),
  chained: (a, b) => (Array.isArray(a) && Array.isArray(b) ? [...a, ...b] : undefined),
  zip: (a, b) =>
    itemsIn(a)
      .slice(0, itemsIn(b).length)
      .map((item, index) => [item, itemsIn(b)[index] ?? null]),
  filled: (list) => (Array.isArray(list) ? list.filter(isTruthy) : undefined),
  shared: (a, b) => itemsIn(a).filter((item) => itemsIn(b).includes(item)),
  status: (isOk, isInstalled = true) => (isTruthy(isOk) ? 0 : isInstalled ? 1 : 127),
  isType: (value, type) => (Array.isArray(value) ? "list" : typeof value) === type,
  concat: (...parts) =>
    parts.some((part) => typeof part === "string") ? parts.map(text).join("").slice(0, MAX_TEXT) : undefined,
  lower: (value) => text(value).toLowerCase(),
  upper: (value) => text(value).toUpperCase(),
  trim: (value) => text(value).trim(),
  split: (value, by, most) =>
    typeof most === "number"
      ? splitAtMost(text(value), by, most)
      : by
        ? text(value).split(by instanceof RegExp ? by : text(by))
        : (text(value).match(/\S+/g) ?? []),
  join: (list, by) => (Array.isArray(list) ? list.map(text).join(text(by)).slice(0, MAX_TEXT) : undefined),
  replace: (value, from, to) =>
    text(value).length * text(to).length > MAX_TEXT
      ? undefined
      : from instanceof RegExp
        ? text(value).replace(from, text(to))
        : text(value).replaceAll(text(from), text(to)),
  strip: (value, glob, how) =>
    text(value).length > 500 ? undefined : stripped(text(value), text(glob), text(how)),
  regex: (source, flags) => regexOf(source instanceof RegExp ? source.source : text(source), text(flags)),
  json: (value) => (isMap(value) ? value : JSON.stringify(value)),
  index(value, key) {
    if (isMap(value)) return Object.hasOwn(value, text(key)) ? value[text(key)] : null;
    return typeof key === "number" && (Array.isArray(value) || typeof value === "string")
      ? (value.at(key) ?? null)
      : undefined;
  },
  slice: (value, from, to) =>
    (Array.isArray(value) ? value : text(value)).slice(Number(from), to == null ? undefined : Number(to)),
  length: (value) => (Array.isArray(value) ? value : text(value)).length,
  basename: (path) => posix.basename(text(path)),
  dirname: (path) => posix.dirname(text(path)),
  extension: (path) => posix.extname(text(path)),
  resolve: (...paths) =>
    paths
      .map(text)
      .reduce((from, to) => (posix.isAbsolute(to) ? posix.normalize(to) : posix.join(from, to)), ""),
  relative: (from, to) =>
    [from, to].every((path) => posix.isAbsolute(text(path)))
      ? posix.relative(text(from), text(to))
      : undefined,
  urlPart(url, name) {
    const parsed = new URL(text(url));
    return name === "scheme" ? parsed.protocol.slice(0, -1) : String(parsed[name as keyof URL]);
  },
  altered: (value) => value,
  arguments: (list) => list,
};
