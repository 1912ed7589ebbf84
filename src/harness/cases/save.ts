import { stringify } from "yaml";
import { UserError } from "../../core/errors.ts";
import { lineEnd, readExactText } from "../../core/exact-text.ts";
import type { Plan } from "../../core/plan.ts";
import { unicodeEscape } from "../../core/unicode-escape.ts";
import { isPrintableAscii } from "../../core/unprintable.ts";
import type { Call, Expectations } from "../types.ts";
import { type Case, parseCases } from "./read.ts";

export type NewCase = Call & Expectations & { name?: string };

const NEW_FILE = "version: 1\ncases:\n";

function appended(text: string, newCase: NewCase): string {
  const indent = text.match(/^cases:.*\s+(?:#.*\s+)*?^( *)- /m)?.[1] ?? "  ";
  // JSON's escapes keep every value on its own line, whatever characters it holds.
  const lines = Object.entries(newCase).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const written =
      typeof value === "string" && isPrintableAscii(value)
        ? stringify(value, { lineWidth: 0, blockQuote: false }).trimEnd()
        : JSON.stringify(value);
    return `${key}: ${written.replace(/[\x7f-\x9f\u2028\u2029\uFEFF\uFFFD]/g, unicodeEscape)}\n`;
  });
  const item = `${indent}- ${lines.join(`${indent}  `)}`;
  return text + `${text.endsWith("\n") ? "" : "\n"}${item}`.replaceAll("\n", lineEnd(text));
}

/** A case's settings, in a form that can be compared. */
function comparable({
  name,
  line,
  $schema,
  version,
  ...rest
}: Partial<Case> & { $schema?: string; version?: 1 }): string {
  return JSON.stringify(
    Object.entries(rest)
      .filter(([, value]) => value !== undefined && value !== null)
      .sort(),
  );
}

/** Adds cases to the end of `file`, keeping every byte that is there. A case that it has is not added twice. */
export function planSave(root: string, file: string, ...newCases: NewCase[]): Plan {
  const before = readExactText(file);
  const existing = before === null ? { cases: [], problems: [] } : parseCases(before);
  const [problem] = existing.problems;
  if (problem)
    throw new UserError("bad-case", `${file}:${problem.line}: ${problem.message}`, "Nothing was saved.");
  const known = new Set(existing.cases.map(comparable));
  const missing = newCases.filter((each) => !known.has(comparable(each)) && known.add(comparable(each)));
  if (missing.length === 0) {
    const notes = newCases.length === 1 ? ["That case is already saved."] : ["There is no new case to save."];
    return { root, changes: [], notes };
  }
  const after = missing.reduce(appended, before ?? NEW_FILE);
  const added = parseCases(after).cases.slice(existing.cases.length);
  if (added.map(comparable).join() !== missing.map(comparable).join()) {
    throw new UserError(
      "cannot-save",
      `The case would not mean the same at the end of ${file}.`,
      "That file must end with its list of cases, and set no other defaults. Choose another with --save-to.",
    );
  }
  return { root, changes: [{ path: file, before, after }], notes: [] };
}
