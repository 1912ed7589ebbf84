import type { Node } from "../../shell/powershell/syntax.ts";
import { runMethod } from "./methods.ts";
import { run, runBody } from "./statements.ts";
import { branch, captured, REPEATED, spend, type Translation } from "./translation.ts";
import { joinedBy, known, madeFrom, type Output, textOf, untold, type Value } from "./values.ts";
import { added, readVariable } from "./variables.ts";

/** Members that give the same path or text again. */
const SAME_VALUE = /^(fullname|(ps|provider)?path|source|trim(start|end)?|tostring|name)$/;

/** Members and operators that give none of the text that they work on. */
const ONLY_TESTS =
  /^(length|count|(is|add|set|contains)\w*|\w+with|equals|!|-[ci]?(not\w*|eq|ne|[gl][te]|like|match|contains|in|and|or|is\w*))$/;

export function valuesOf(script: Translation, node: Node): Value[] {
  const values = captured(script, run(script, node));
  for (const { pieces } of values)
    for (const piece of pieces) spend(script, typeof piece === "string" ? 1 + piece.length / 8 : 1);
  return values;
}

/** A guess at a value that an operator or method works out. The text that it puts in is kept, for rules on content. */
function guessed(operator: string, [left = [], right = []]: Value[][]): Value[] {
  const [first, second] = [textOf(left[0]), textOf(right[0])];
  const unknown = [madeFrom(ONLY_TESTS.test(operator) ? [] : [...left, ...right])];
  if (operator === "+") return added(left, right);
  if (operator === "cast") return first === "void" ? [] : right;
  if (operator === "-join") return [joinedBy(second ?? "", left)];
  if (operator === "index") {
    const item = second !== undefined && left.length > 1 && left.at(Number(second));
    return (
      left[0]?.entries?.get(second?.toLowerCase() ?? "") ?? (item ? [item] : left[0]?.files ? left : unknown)
    );
  }
  if (operator === "-f" && first !== undefined) {
    const parts = first
      .split(/\{(\d+)\}/)
      .map((text, at) => (at % 2 ? (right[Number(text)] ?? untold()) : known(text)));
    return [joinedBy("", parts)];
  }
  if (/^-?[ci]?split$/.test(operator) && first !== undefined && /^[ ,]$/.test(second ?? ""))
    return first.split(second ?? "").map(known);
  if (!operator.endsWith("replace")) return unknown;
  const put = textOf(right[1])?.replace(
    /\$[\d&]/g,
    () => /\w+/.exec(second?.replace(/\\./g, "") ?? "")?.[0] ?? "",
  );
  return [joinedBy("", [...unknown, known(put ?? ""), untold()])];
}

function evaluateMember(script: Translation, node: Node): Output {
  const [object = [], [member] = [], ...args] = node.parts.map((part) => valuesOf(script, part));
  const name = textOf(member)?.toLowerCase();
  if (script.proof) {
    const isOutput = object.length === 1 && object[0]?.pieces.length === 1 && textOf(object[0]) === undefined;
    return name === "trim" && node.kind === "call" && args.length === 0 && isOutput ? object : [untold()];
  }
  const entry = object[0]?.entries?.get(name ?? "");
  if (entry || (SAME_VALUE.test(name ?? "") && args.length === 0)) return entry ?? object;
  const output = node.kind === "call" && runMethod(script, node.text, name, object, args);
  return output || guessed(name ?? "", [object, args.flat()]);
}

export function evaluate(script: Translation, node: Node): Output {
  const { kind, text, parts } = node;
  if (kind === "text" || kind === "type") return [script.proof && kind === "type" ? untold() : known(text)];
  if (kind === "variable" || kind === "splat") return readVariable(script, text);
  if (kind === "member" || kind === "call") return evaluateMember(script, node);
  if (kind === "block") {
    branch(script, REPEATED, () => {
      // When it runs, and with what, is not known.
      if (script.proof) script.variables.clear();
      script.variables.delete("_");
      runBody(script, node);
    });
    return [script.proof ? untold() : { ...known(text), isQuoted: true, block: node }];
  }
  const operands = parts.map((part) => valuesOf(script, part));
  if (kind === "list")
    return operands.flat().map((value, at) => (at > 0 ? value : { ...value, isList: true }));
  if (kind === "table") {
    const keyAt = (at: number) => textOf(operands[at - 1]?.[0])?.toLowerCase() ?? "";
    return [
      {
        ...madeFrom(script.proof ? [] : operands.flat()),
        entries: new Map(operands.flatMap((values, at) => (at % 2 ? [[keyAt(at), values]] : []))),
      },
    ];
  }
  if (kind === "quoted" || kind === "bare") {
    const whole = joinedBy(
      "",
      operands.map((values) => joinedBy(" ", values)),
    );
    return [{ ...whole, isQuoted: kind === "quoted" }];
  }
  const ends = operands.flat();
  // A range is judged by its ends.
  if (text === ".." && ends.length === 2 && ends.every((end) => /^\d+$/.test(textOf(end) ?? "")))
    return script.proof ? ends.map(() => ({ pieces: [{ name: "RANDOM" }] })) : ends;
  if (script.proof) return [untold()];
  return (
    (text === "cast" && runMethod(script, "::", "new", operands[0] ?? [], operands.slice(1))) ||
    guessed(text, operands)
  );
}
