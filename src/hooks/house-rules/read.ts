import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import * as v from "valibot";
import { errorCode, errorMessage } from "../../core/errors.ts";
import { describeValue, doubleQuoted, type KeyPath, lineAt, pathText } from "../../core/fault.ts";
import { entriesOf } from "../../core/files-below.ts";
import { MIB, readText } from "../../core/read-text.ts";
import { isRecord } from "../../core/record.ts";
import { RULES_FOLDER } from "../shared/rules-folder.ts";
import { KNOWN_KEYS, type Match, type Rule, RuleSchema } from "./schema.ts";

const MAX_RULES = 500;
const MAX_BYTES = MIB / 4;
const FILE_KEYS = ["path", "content", "header", "committed", "byHand"] as const;

export interface RuleFault {
  message: string;
  path: KeyPath;
  /** Set where the path does not tell it. */
  line?: number;
}

export interface RuleFile {
  name: string;
  /** Absolute. */
  file: string;
  text: string;
  /** One of these two is set. */
  rule?: Rule;
  fault?: RuleFault;
  /** Undefined for every caller. A broken rule keeps to its agents where they can be read. */
  agents?: string[] | undefined;
}

/** `^` and `$` fit each line, and a leading `(?i)` ignores case. */
export function expressionOf(source: string): RegExp {
  return new RegExp(source.replace(/^\(\?i\)/, ""), source.startsWith("(?i)") ? "gim" : "gm");
}

function issueFault({ path: steps, expected, message, input }: v.BaseIssue<unknown>): RuleFault {
  const path = (steps ?? []).map(({ key }) => key as string | number);
  const place = pathText(path) || "the file";
  if (expected !== "never") {
    const fault = input === undefined ? "is missing" : `must be ${message}, but is ${describeValue(input)}`;
    return { path, message: `${place} ${fault}` };
  }
  const key = String(path.at(-1));
  const advice = KNOWN_KEYS.includes(key) ? "does not belong at this level" : `is no key of a rule`;
  return { path, message: `${doubleQuoted(key)} ${advice}` };
}

function matchFault(match: Match, path: KeyPath): RuleFault | undefined {
  const fault = (message: string, ...keys: KeyPath) => ({
    path: [...path, ...keys],
    message: `${pathText([...path, ...keys])} ${message}`,
  });
  const subjects = [match.command, match.movesBranch, FILE_KEYS.find((key) => match[key] !== undefined)];
  if (subjects.filter(Boolean).length > 1)
    return fault("may speak of commands, of branches that move, or of files; give each an entry of its own");
  if (!(match.command ?? match.movesBranch ?? match.path ?? match.content ?? match.header))
    return fault("needs one of command, movesBranch, path, content and header");
  const padded = (["path", "except", "movesBranch", "onBranch"] as const).find((key) =>
    match[key]?.some((entry) => entry !== entry.trim()),
  );
  if (padded) return fault("has an entry that starts or ends with a space", padded);
  const odd = match.path?.findIndex((glob) => /^!|[?*+@!]\(/.test(glob)) ?? -1;
  if (odd >= 0) return fault("must be a plain glob; use except, or {a,b} for alternatives", "path", odd);
  const compound =
    match.command?.findIndex((pattern) => /\s(&&|\|\|?|;|>>?)\s|^Bash\(|:\*$/.test(pattern)) ?? -1;
  if (compound >= 0)
    return fault("must be the words of one command, such as `npm publish *`", "command", compound);
  const expression = match.command?.findIndex((pattern) => /^\^|\\s[+*]/.test(pattern)) ?? -1;
  if (expression >= 0)
    return fault(
      "must be words and `*`, as in `git push *`, not a regular expression",
      "command",
      expression,
    );
  for (const key of ["content", "header"] as const) {
    try {
      if (match[key]) expressionOf(match[key]);
    } catch (error) {
      return fault(`is no regular expression (${errorMessage(error).split(": ").at(-1)})`, key);
    }
  }
  return undefined;
}

export function checkRule(data: unknown): Pick<RuleFile, "rule" | "fault" | "agents"> {
  const tidied =
    isRecord(data) && typeof data.action === "string"
      ? { ...data, action: data.action.trim().toLowerCase() }
      : data;
  const { success, output: rule, issues } = v.safeParse(RuleSchema, tidied, { abortEarly: true });
  if (!success) {
    const listed = isRecord(data) ? data.agents : undefined;
    return {
      agents: v.is(RuleSchema.entries.agents, listed) ? listed : undefined,
      fault: issueFault(issues[0]),
    };
  }
  const { agents } = rule;
  const fault = rule.match.map((match, at) => matchFault(match, ["match", at])).find(Boolean);
  return fault ? { agents, fault } : { agents, rule };
}

const keysIn = (json: string) =>
  [...json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g)].filter(([, , colon]) => colon);

/** JSON keeps only the last of two, and so would lose a part of the rule without a word. */
function repeatedKey(text: string, data: unknown): RuleFault | undefined {
  const json = JSON.stringify(data);
  // A key that is lost takes its quotes with it. Only an escape could add others.
  if (!text.includes("\\u") && text.split('"').length === json.split('"').length) return undefined;
  const [written, kept] = [keysIn(text), keysIn(json)];
  if (written.length === kept.length) return undefined;
  const counts = new Map<string, number>();
  for (const [, key = ""] of kept) counts.set(key, (counts.get(key) ?? 0) + 1);
  const repeated = written.find(
    ([, key = ""]) => counts.has(key) && counts.set(key, (counts.get(key) ?? 0) - 1).get(key) === -1,
  );
  return (
    repeated && { path: [], message: `${repeated[1]} is there twice`, line: lineAt(text, repeated.index) }
  );
}

export function readRule(file: string, name: string): RuleFile {
  const text = readText(file, MAX_BYTES);
  const broken = (message: string, source = "") => ({
    name,
    file,
    text: source,
    fault: { message, path: [] },
  });
  if (typeof text !== "string") return broken(text.message);
  if (text.includes("\0") || text.includes("\uFFFD")) return broken("it is not saved as UTF-8");
  if (!text.trim()) return broken("it is empty");
  try {
    const data = JSON.parse(text.trim());
    const { rule, agents, fault = repeatedKey(text, data) } = checkRule(data);
    return { name, file, text, agents, ...(fault ? { fault } : { rule }) };
  } catch {
    return broken("it is not valid JSON", text);
  }
}

const looksLikeRule = (name: string) =>
  /^[^.].*\.(json[c5]?|ya?ml)$/i.test(name) && !/\.test\.ya?ml$/i.test(name);

const holdsRules = (folder: string, name: string) =>
  name[0] !== "." && entriesOf(join(folder, name)).some((entry) => looksLikeRule(entry.name));

/** The rules in a hooks folder, by name. One that cannot be used has a `fault`. */
export function readRules(hooksFolder: string): RuleFile[] {
  const folder = join(hooksFolder, RULES_FOLDER);
  const broken = (file: string, message: string) => ({
    name: RULES_FOLDER,
    file,
    text: "",
    fault: { message, path: [] },
  });
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => looksLikeRule(name) || holdsRules(folder, name));
  } catch (error) {
    return errorCode(error) === "ENOENT" ? [] : [broken(folder, `it cannot be read (${errorCode(error)})`)];
  }
  if (names.length > MAX_RULES) return [broken(folder, `it holds more than ${MAX_RULES} rules; join some`)];
  return names.sort().map((name) => {
    const file = folder + sep + name;
    if (!looksLikeRule(name))
      return broken(file, "rules in a subfolder are not read; move them up, or start its name with a dot");
    return /\.json$/i.test(name)
      ? readRule(file, name.slice(0, -".json".length))
      : broken(file, "a rule must be JSON, in a file named <rule>.json");
  });
}
