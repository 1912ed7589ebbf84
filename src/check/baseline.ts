// The errors and warnings that a repo has accepted for now, one to a line.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { readExactText } from "../core/exact-text.ts";
import type { FileChange } from "../core/plan.ts";
import { MIB, readText } from "../core/read-text.ts";
import { maskSecrets } from "../core/secrets/text.ts";
import { readRepoFile } from "../inspect/read-file.ts";
import { BASELINE_FILE } from "./baseline-file.ts";
import type { Finding, Problem } from "./rule.ts";

const HEADER = "# create-agent baseline, version 1. `create-agent check --update-baseline` writes it.";
const ENTRY = /^".*" [\w-]+ (error|warning) [\da-f]{10}$/;
/** A host that merges without git's `union` leaves markers. Both sides then count. */
const NO_ENTRY = /^(#|<{7}|={7}|>{7}|\|{7}|$)/;
/** A longer line, as in minified JSON, changes for reasons that are not the finding's. */
const MAX_LINE = 400;

/** A line of JSON with several keys is broken up by the next formatter. */
const SEVERAL_KEYS = /"\s*:.*[{,]\s*"[^"]*"\s*:/;

/**
 * Knows a finding by its line's text and the values that it names, not by a line number or our wording.
 * Gives the entry to write, then any other that stands for the same finding.
 */
export function entryMaker(): (finding: Finding, problem: Problem) => string[] {
  const files = new Map<string, string[]>();
  return ({ file, rule, severity }, { path, line, message }) => {
    const lines = files.get(path) ?? readRepoFile(path).text.split("\n");
    files.set(path, lines);
    const written = lines[line - 1] ?? "";
    const own = written.length > MAX_LINE ? "" : written;
    const texts = !file.endsWith(".json") ? [own] : SEVERAL_KEYS.test(own) ? ["", own] : [own, ""];
    return texts.map((text) => {
      const marks = [text, ...(message.match(/`[^`]*`/g) ?? [])];
      const gist = marks.map((mark) => maskSecrets(mark).replace(/[\s,]/g, "")).join("\n");
      const hash = createHash("sha256").update(gist).digest("hex").slice(0, 10);
      return `${JSON.stringify(file)} ${rule} ${severity} ${hash}`;
    });
  };
}

/** Tells whether the baseline has an entry. Each of its lines answers once, so one more of a kind is new. */
export function readBaseline(claudeDir: string): (entry: string) => boolean {
  const file = join(claudeDir, BASELINE_FILE);
  const refuse = (cause: string, hint = "Run `create-agent check --update-baseline` to write it afresh.") =>
    new UserError("bad-baseline", `${file}: ${cause}.`, hint);
  const text = readText(file, 16 * MIB);
  if (typeof text !== "string") throw refuse(text.message);
  if (/# create-agent baseline, version (?!1\.)/.test(text))
    throw refuse("its version is not 1", "Upgrade create-claude-agent.");
  const counts = new Map<string, number>();
  for (const [index, written] of text.split("\n").entries()) {
    const line = written.trim();
    if (NO_ENTRY.test(line)) continue;
    if (!ENTRY.test(line)) throw refuse(`line ${index + 1} is malformed`);
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return (entry) => {
    const left = counts.get(entry) ?? 0;
    counts.set(entry, left - 1);
    return left > 0;
  };
}

/** With no entry left, the baseline goes. */
export function baselineChanges(claudeDir: string, entries: string[]): FileChange[] {
  const file = join(claudeDir, BASELINE_FILE);
  const texts = {
    [file]: [HEADER, ...entries.toSorted(), ""].join("\n"),
    [join(file, "..", ".gitattributes")]: "findings.txt merge=union\n",
  };
  return Object.entries(texts)
    .map(([path, text]) => ({ path, before: readExactText(path), after: entries.length > 0 ? text : null }))
    .filter(({ before, after }) => before !== after);
}
