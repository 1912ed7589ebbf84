import { createScanner } from "jsonc-parser";
import { tryJson } from "../../client/verdict-output.ts";
import type { Print } from "./facts.ts";
import { fromHoles, HOLE, withHoles } from "./holes.ts";
import {
  either,
  isOperation,
  literal,
  MAX_OPTIONS,
  newObject,
  type ObjectValue,
  type Option,
  operation,
  optionsOf,
  partsOf,
  possible,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "./values.ts";

/** A part that stands outside quotes is JSON itself. */
function embedded(part: Value): Value {
  const [only, other] = possible(part).filter((option) => stringOf(option) !== "");
  return isOperation(only, "json") && !other ? (only.args[0] ?? part) : part;
}

/** Reads JSON that is written by hand, with values put into it. */
export function objectInText(text: Value) {
  const { source, parts } = withHoles(text);
  if (!/^\s*\{\s*(["'}]|\w+\s*[:,])/.test(source)) return undefined;
  const start = parts[0]?.kind === "literal" ? parts[0].at : 0;
  const pasted: Value[] = [];
  const scanner = createScanner(source, true);
  let token = "";
  const next = () => {
    scanner.scan();
    token = source.slice(scanner.getTokenOffset(), scanner.getPosition());
  };

  function scalar(): Value {
    const at = start + scanner.getTokenOffset();
    if (/^(true|false|null|-?\d+)$/.test(token))
      return literal(JSON.parse(token.replace(/^(-?)0+(?=\d)/, "$1")), at);
    if (!token.startsWith('"'))
      return HOLE.test(token[0] ?? "") ? embedded(fromHoles(token[0] ?? "", parts, at)) : unknown();
    const string = fromHoles(scanner.getTokenValue(), parts, at);
    pasted.push(...withHoles(string).parts.filter(({ kind }) => kind !== "literal"));
    return string;
  }

  /** Reads up to the comma or brace that ends a value. */
  function value(): Value {
    const found: Value[] = [];
    for (let depth = 0; token && (depth > 0 || !/^[,}]$/.test(token)); next()) {
      if (token !== "{" && !token.startsWith('"'))
        depth += token.split(/[[(]/).length - token.split(/[\])]/).length;
      found.push(token === "{" ? object() : scalar());
    }
    return found.length === 1 && found[0] ? found[0] : unknown(...found);
  }

  function object(): ObjectValue {
    const made = newObject(start + scanner.getTokenOffset());
    do {
      next();
      if (token === "}") break;
      const [key, at] = [scanner.getTokenValue(), start + scanner.getTokenOffset()];
      next();
      const hasValue = token === ":";
      if (hasValue) next();
      const given = value();
      if (HOLE.test(key) || !hasValue) made.open = true;
      else setEntry(made, key, given, at);
    } while (token === ",");
    return made;
  }

  next();
  const made = object();
  next();
  made.open ||= token !== "";
  // A part outside quotes may be any piece of JSON, and a later print may close what is open.
  const outsideQuotes = source.replace(/"(\\.|[^"\\])*"/gs, "");
  const isWhole =
    !HOLE.test(outsideQuotes) && outsideQuotes.split("{").length === outsideQuotes.split("}").length;
  return {
    object: made,
    pasted,
    isMalformed: isWhole && /decision/i.test(source) && tryJson(source) === undefined,
  };
}

const decides = ({ entries }: ObjectValue) =>
  [...entries.keys(), ...(entries.get("hookSpecificOutput")?.object?.entries.keys() ?? [])].some((key) =>
    /^(permissionD|d)ecision$/.test(key),
  );

const isDecision = (value: Value) =>
  isOperation(value, "json") && value.args[0]?.kind === "object" && decides(value.args[0]);

/** The pieces that a text is made of. Of what is not known, only the items that a loop gave count. */
function itemsShown(value: Value, isItem = true, depth = 0): Value[] {
  const within = (values: Value[], areItems: boolean) =>
    values.slice(0, 20).flatMap((one) => itemsShown(one, areItems, depth + 1));
  if (depth > 7) return [];
  if (value.kind === "either") return within(possible(value), isItem);
  if (value.kind === "list")
    return depth > 0
      ? within(
          value.items.map((item) => item.value),
          true,
        )
      : [];
  if (isOperation(value, "join")) return within(value.args.slice(0, 1), false);
  if (isOperation(value, "unknown") && value.args.length < 3) return within(value.args.slice(-1), false);
  if (isOperation(value, "concat") || isOperation(value, "trim")) return within(value.args, isItem);
  return isItem ? [value] : [];
}

/** What printing a value shows. JSON that is written by hand becomes the object that it stands for. */
export function printed(given: Value): Omit<Print, "stream" | "at" | "order" | "path" | "block"> {
  const pasted: Value[] = [];
  let flaw: Print["flaw"];
  function read(option: Option): Option {
    // Each choice keeps the conditions of those around it.
    if (option.value.kind === "either") return { ...option, value: either(option.value.options.map(read)) };
    const parts = isOperation(option.value, "concat") ? option.value.args : [option.value];
    const [only, other] = parts.filter((part) => stringOf(part)?.trim() !== "");
    if (only && !other && only.kind !== "literal") return { ...option, value: only };
    const json = objectInText(option.value);
    pasted.push(...(json?.pasted ?? []));
    if (json?.isMalformed) flaw = "malformed";
    if (!json && parts.some(isDecision) && parts.some((part) => /\w/.test(stringOf(part) ?? "")))
      flaw = "wrapped";
    return json ? { ...option, value: operation("json", [json.object]) } : option;
  }
  const options = optionsOf(given);
  const { value } = read({ value: options.length > MAX_OPTIONS ? either(options) : given });
  const values = possible(value);
  const raw = values.filter((option) => option.kind === "object");
  const encoded = values.flatMap((option) =>
    isOperation(option, "json") ? option.args.flatMap(possible) : [],
  );
  const objects = [...raw, ...encoded.filter((option) => option.kind === "object")];
  pasted.push(...objects.flatMap((object) => object.pasted ?? []));
  const shown = partsOf(given, [
    "json",
    "run",
    "env",
    "split",
    "replace",
    "search",
    "index",
    "altered",
    "strip",
  ]);
  const text = shown
    .flatMap((part) => stringOf(part) ?? [])
    .join(" ")
    .slice(0, 2000);
  const lines = /^\s*[{["]/.test(text)
    ? values
    : [...values, ...values.flatMap((option) => itemsShown(option))];
  const isText = lines.some((line) => /[a-z\u00c0-\uffff]{2}/i.test(sketchOf(line, "")));
  const form =
    encoded.length > 0 || /^\s*[{["]/.test(isText ? "" : text) ? "json" : isText ? "text" : "unknown";
  if (raw.some(decides)) flaw = "raw";
  if (encoded.some(isDecision)) flaw = "twice";
  return { value, text, form, objects, pasted, flaw };
}

/** Whether all that it may print is JSON whose keys are known. */
export const isKnownAnswer = ({ value }: Print) =>
  possible(value).every(
    (json) =>
      isOperation(json, "json") &&
      json.args.flatMap(possible).every((one) => one.kind === "object" && !one.open),
  );
