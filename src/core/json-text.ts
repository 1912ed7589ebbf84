import { isRecord } from "./record.ts";

const LINE_WIDTH = 80;

/** A list that fits on its line stays there, unless it holds an object or is a table. */
function oneLine(value: unknown): string | undefined {
  if (!Array.isArray(value)) {
    const hasMembers = isRecord(value) && Object.values(value).some((member) => member !== undefined);
    return hasMembers ? undefined : JSON.stringify(value);
  }
  const members = value.map(oneLine);
  const isTable = value.length > 1 && value.every((row) => Array.isArray(row) && row.length > 1);
  return isTable || members.includes(undefined) ? undefined : `[${members.join(", ")}]`;
}

/** JSON as Prettier lays it out. `taken` is the width of what else stands on the value's first line. */
export function layOutJson(value: unknown, indent = "", unit = "  ", taken = 0): string {
  const [line, isList] = [oneLine(value), Array.isArray(value)];
  const canBreak = Array.isArray(value) && value.length > 0;
  if (line && (!canBreak || indent.length + taken + line.length <= LINE_WIDTH)) return line;
  const members = Object.entries(value as object).filter(([, member]) => member !== undefined);
  const lines = members.map(([key, member], at) => {
    const [label, comma] = [isList ? "" : `${JSON.stringify(key)}: `, at < members.length - 1 ? "," : ""];
    return `${indent}${unit}${label}${layOutJson(member, indent + unit, unit, (label + comma).length)}${comma}\n`;
  });
  return `${isList ? "[" : "{"}\n${lines.join("")}${indent}${isList ? "]" : "}"}`;
}

/** The text of a JSON file. */
export function jsonText(value: unknown): string {
  return `${layOutJson(value)}\n`;
}
