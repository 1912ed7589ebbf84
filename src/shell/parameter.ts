import type { ParameterExpansionPart, SimpleExpansionPart } from "unbash";
import { checkEvaluated, checkSubscript } from "./arithmetic.ts";
import { expandValue } from "./expand.ts";
import { report } from "./findings.ts";
import { either, lookUp, mayAbort, type Walk } from "./state.ts";
import type { Piece, Word } from "./types.ts";
import { assign } from "./variables.ts";
import { derived, literal, NUMBER, OPAQUE, show } from "./word.ts";

/** The value of `$name` or `${...}`, before any splitting. */
export function expandParameter(walk: Walk, part: SimpleExpansionPart | ParameterExpansionPart): Piece[] {
  const name = part.type === "SimpleExpansion" ? part.text.slice(1) : part.parameter;
  if (!/^(\w+|[-@*#?$!])$/.test(name))
    report(walk, "evaluated", `${show(part.text)} is not a plain variable`);
  const value = lookUp(walk, name);
  const isList =
    name === "@" ||
    name === "*" ||
    (part.type === "ParameterExpansion" && /^[@*]$/.test(part.index?.text ?? ""));
  const pieces = part.type === "SimpleExpansion" ? value.pieces : operate(walk, part, value);
  if (!isList || pieces[0] === NUMBER) return pieces;
  return pieces.map((piece) => (typeof piece === "string" ? piece : { ...piece, splits: true }));
}

function operate(walk: Walk, part: ParameterExpansionPart, value: Word): Piece[] {
  if (part.operation || part.prefix) mayAbort(walk);
  if (part.index) checkSubscript(walk, part.index);
  const pieces = applyOperation(walk, part, value);
  if (part.prefix === "#") return [NUMBER];
  if (part.prefix !== "!") return pieces;
  const listsNames = part.operation ? part.operation.type === "Names" : /^[@*]$/.test(part.index?.text ?? "");
  if (!listsNames) report(walk, "evaluated", `${show(part.text)} evaluates a value as a variable's name`);
  return [value.known ? { kind: "opaque", splits: false, madeFrom: lookUp(walk, value.text) } : OPAQUE];
}

function applyOperation(walk: Walk, part: ParameterExpansionPart, value: Word): Piece[] {
  const { operation } = part;
  const changed: Piece = { kind: "opaque", splits: false, madeFrom: value };
  switch (operation?.type) {
    case undefined:
      return part.index ? [derived([value])] : value.pieces;
    case "Default": {
      const before = walk.state;
      const operand = expandValue(walk, operation.operand);
      // Inside double quotes, single quotes here are ordinary characters and hide nothing.
      if (walk.state !== before || /'[^']*[$`]/.test(operation.operand.text))
        report(walk, "evaluated", `${show(part.text)} is too involved to follow`);
      if (operation.operator.endsWith("=")) assign(walk, part.parameter, either(value, operand));
      if (operation.operator.endsWith("?")) return value.pieces;
      if (operation.operator.endsWith("+")) return [derived([literal(""), operand])];
      const isSet = value.known && value.text !== "" && !part.index;
      return isSet ? value.pieces : [derived([value, operand])];
    }
    case "Remove": {
      const pattern = expandValue(walk, operation.operand);
      const dropsFolders =
        pattern.known &&
        pattern.text.endsWith("/") &&
        value.pieces.every((piece) =>
          typeof piece === "string" ? !piece.includes("-") : piece.kind !== "derived",
        );
      return [operation.operator[0] === "%" || dropsFolders ? derived([value]) : changed];
    }
    case "Slice":
      for (const bound of [operation.offset, operation.length])
        if (bound) checkEvaluated(walk, expandValue(walk, bound));
      return [operation.offset.text === "0" ? derived([value]) : changed];
    case "Replace":
      expandValue(walk, operation.pattern);
      expandValue(walk, operation.replacement);
      return [changed];
    case "CaseModification":
      if (operation.operand) expandValue(walk, operation.operand);
      return [changed];
    case "Names":
      return [OPAQUE];
    default:
      if (operation?.type !== "Transform" || !/^[QEAaUuLKk]$/.test(operation.operand.text))
        report(walk, "evaluated", `${show(part.text)} can run commands held in a value`);
      return [changed];
  }
}
