import { textsMatching } from "./regex-samples.ts";
import { workedOut } from "./simulate.ts";
import {
  isOperation,
  literal,
  type Operation,
  optionsOf,
  partsOf,
  sketchOf,
  stringOf,
  type Value,
} from "./values.ts";

const literalsIn = (list: Value) => partsOf(list).filter(({ kind }) => kind === "literal");

function joined(list: Value, marks: string[]): Value[] {
  const texts = literalsIn(list).map((item) => sketchOf(item));
  return marks.map((mark) => literal(texts.join(mark)));
}

/** Texts that a comparison may hold for, from what is written out in it. */
export function samplesFor({ operator, args }: Operation): string[] {
  const sides = operator === "contains" || operator === "equals" ? args : args.slice(1);
  const written = sides
    .flatMap((side) => (isOperation(side, "lower") || isOperation(side, "upper") ? side.args : side))
    .flatMap((side) => optionsOf(side))
    .flatMap(({ value }): Value[] => {
      if (isOperation(value, "regex")) return value.args.slice(0, 1).map((source) => workedOut(source));
      // A tuple as a key may hold the names in a path.
      if (value.kind === "object")
        return [...value.entries.keys()].map((key) => literal(key.replace(/\b,\b/g, "/")));
      if (value.kind !== "list") return [workedOut(value)];
      const items = literalsIn(value);
      // A list may hold choices, the words of one command, or the names in one path.
      const joins = operator === "equals" ? [" ", "/"] : [" "];
      const inner = value.items.flatMap(({ value }) =>
        value.kind === "list" ? joined(value, ["/", " "]) : [],
      );
      return [...inner, ...items, ...joined(value, joins)];
    });
  const texts = written
    .filter(({ kind }, index) => kind === "literal" || isOperation(written[index], "concat"))
    .map((value) => sketchOf(value, "").slice(0, 300));
  const samples = texts.flatMap((text) => {
    if (operator === "search") return textsMatching(text);
    return operator === "glob"
      ? text
          .replace(/@\(([^|)]*)[^)]*\)/g, "$1")
          .replace(/^\*|(?<=[^/])\*$/g, "")
          .replaceAll("*", "x")
          .replace(/\\(.)/g, "$1")
      : text;
  });
  // In `[[ " a b " == *" $word "* ]]`, the choices are on the left.
  if (operator === "glob") samples.push(...(stringOf(args[0])?.match(/\S+/g) ?? []));
  return samples.filter((sample) => /\w/.test(sample)).slice(0, 30);
}
