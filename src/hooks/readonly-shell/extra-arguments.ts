import { rowOf } from "../../core/record.ts";
import type { ToolOptions } from "../../programs/allowing/rule.ts";
import * as usual from "../../programs/allowing/usual-options.ts";
import { allowRuleOf } from "../../programs/registry.ts";
import type { Word } from "../../shell/types.ts";
import { dropPrefix, show } from "../../shell/word.ts";
import { isScratch } from "./scratch.ts";

interface AllowedCommand {
  /** The program that a pattern names, without a launcher such as `npx`. */
  tool: string;
  /** The pattern's words after it. */
  verbs: string[];
  project: string;
}

type Context = ToolOptions & { project: string; lists: boolean };

export const CHANGES = "changes files; only the checking form is allowed";
const RUNS = "can run another program; leave it out";

const isOneOf = (word: Word | undefined, ...texts: string[]) =>
  word !== undefined && texts.includes(word.text);

/** Why words added to an allowed command could make it fix, write or run something else. */
export function whyExtraWrites({ tool, verbs, project }: AllowedCommand, added: Word[]): string | undefined {
  const { options, ownOptions, readsArgumentFiles } = allowRuleOf(tool);
  // `--noEmit false` turns the pattern's last option off.
  const turnsOff = verbs.at(-1)?.[0] === "-" && isOneOf(added[0], "false", "null");
  if (turnsOff || (verbs.length === 0 && isOneOf(added[0], "init", "migrate")))
    return `${show(added)} ${CHANGES}`;
  const isAudit = [tool, ...verbs].some((word) => word.includes("audit"));
  const lists = verbs.includes("list") || added.some((word) => isOneOf(word, "list"));
  let inForce = verbs.includes("--") ? options : (ownOptions ?? options);
  for (const [index, word] of added.entries()) {
    if (word.known && /^--+$/.test(word.text)) inForce = options;
    else if (word.text[0] === "-") {
      const why = whyOptionWrites({ ...inForce, project, lists }, word, added[index + 1]);
      if (why) return `${show([word])} ${why}`;
    } else if (isAudit && (!word.known || isOneOf(word, "fix", "update")))
      return `${show([word])} changes dependencies; only the report is allowed`;
    else if (word.text.startsWith("data:") || (word.text[0] === "@" && readsArgumentFiles))
      return `${show([word])} brings in code or options that cannot be seen`;
  }
  return undefined;
}

function whyOptionWrites(context: Context, word: Word, next: Word | undefined): string | undefined {
  const { long = {}, abbreviates, oneDash } = context;
  const typed = word.text.split("=", 1)[0] as string;
  if (typed[1] !== "-" && oneDash !== "always" && !usual.LONG_WITH_ONE_DASH.includes(typed))
    return whyLettersWrite(context, word, next);
  const isAttached = typed !== word.text;
  const value = isAttached ? dropPrefix(word, typed.length + 1) : next;
  const name = typed
    .replace(/^--?test(\.|-(?=update))/, "")
    .replace(/[-_.]/g, "")
    .toLowerCase();
  const isIn = (names: string[] = []) =>
    names.some((each) => (abbreviates && name.length > 1 ? each.startsWith(name) : each === name));

  if (name === "noemit" && isOneOf(value, "false", "null")) return CHANGES;
  if (isHarmless(context, name, value) || (isAttached && isOneOf(value, "false", "none", "no", "never")))
    return undefined;
  if (isIn(usual.CHANGING) || usual.CHANGING_FAMILIES.test(name) || isIn(long.changes)) return CHANGES;
  if (isIn(usual.RUNNING) || isIn(long.runs)) return RUNS;
  // `vitest list --json` takes a file to write, if one follows.
  if (name === "json" && value && value.text[0] !== "-" && (isAttached || context.lists))
    return value.text === "true" ? undefined : whyNotScratch(context, value);
  if (name === "covreport") {
    const [, kind = "", path] = /^([\w-]*):?(.*)/s.exec(value?.text ?? "") ?? [];
    if (/^(term.*)?$/.test(kind)) return undefined;
    return whyNotScratch(context, value && path ? dropPrefix(value, kind.length + 1) : undefined);
  }
  if (name === "output" && isOneOf(value, "json", "text", "table", "sarif", "screen", "bare", "machine"))
    return undefined;
  return usual.OUTPUT.test(name) || isIn(long.writes)
    ? whyNotScratch(context, value)
    : whyLoadsCode(name, value);
}

function whyLettersWrite(context: Context, word: Word, next: Word | undefined): string | undefined {
  const { changes, runs, writes, valued } = context.short ?? usual.SHORT;
  // npm reads `-script-shell` as `--script-shell`.
  if (context.oneDash && /^-[\w-]{3}/.test(word.text)) return RUNS;
  for (let at = 1; at < word.text.length && word.text[at] !== "="; at++) {
    const name = `-${word.text[at]}`;
    const value =
      at + 1 < word.text.length ? dropPrefix(word, at + (word.text[at + 1] === "=" ? 2 : 1)) : next;
    if (runs?.includes(name)) return isHarmless(context, name, value) ? undefined : RUNS;
    if (changes?.includes(name)) return CHANGES;
    if (writes?.includes(name)) return whyNotScratch(context, value);
    if (valued?.includes(name)) return whyLoadsCode(name.slice(1), value);
  }
  return undefined;
}

const isHarmless = ({ harmlessValues = {} }: Context, name: string, value: Word | undefined) =>
  rowOf(harmlessValues, name)?.test(value?.text ?? "");

const whyNotScratch = ({ project }: Context, path: Word | undefined) =>
  path && isScratch(path, project) ? undefined : "writes a file; leave it out, or give it a path under /tmp";

function whyLoadsCode(name: string, value: Word | undefined): string | undefined {
  const isCode = value && (!value.known || /^data:|[{=]|^\/(dev|proc)\//.test(value.text));
  return isCode && usual.MODULE.includes(name) ? RUNS : undefined;
}
