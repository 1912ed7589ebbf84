// Our entries in a JSON file of hooks that the user may have entries in too.

import { type JSONPath, type ParseError, parse, visit } from "jsonc-parser";
import { commandHandlers, pathToRemove } from "../../client/hook-groups.ts";
import { UserError } from "../../core/errors.ts";
import { normalizedText, readExactText } from "../../core/exact-text.ts";
import { doubleQuoted, lineAt } from "../../core/fault.ts";
import { appendJson, countJson, removeJson, replaceJson, setJson } from "../../core/json-edit.ts";
import { jsonText } from "../../core/json-text.ts";
import { isRecord } from "../../core/record.ts";
import type { SharedFile } from "../target.ts";
import { unusable } from "../unusable.ts";

/** One matcher group with one handler, less its command. */
export interface Entry {
  matcher?: string;
  options: object;
}

const scriptOf = (tool: string) => `.claude/hooks/${tool}.cjs`;

/** It means the same in sh, cmd and PowerShell, and ends with 2 if the adapter is missing or broken. */
export function adapterCommand(tool: string): string {
  const code = [
    `let d=process.cwd(),h='${scriptOf(tool)}',has=f=>fs.existsSync(path.join(d,f));`,
    "process.on('uncaughtException',e=>{console.error(h+' is broken. Run create-agent update. '+e);process.exit(2)});",
    "while(!has(h)&&!has('.git')&&d!=path.dirname(d))d=path.dirname(d);",
    "require(path.join(d,h)).answer()",
  ];
  return `node -e "${code.join("")}"`;
}

const isListOfRecords = (value: unknown) => Array.isArray(value) && value.every(isRecord);

/** Gemini allows comments. */
export function readSettings(path: string, text = readExactText(path)): Record<string, unknown> {
  const errors: ParseError[] = [];
  const data = text?.trim() ? parse(normalizedText(text), errors) : {};
  if (errors[0])
    throw unusableSettings(
      `${path}:${lineAt(normalizedText(text ?? ""), errors[0].offset)}`,
      "it is not valid JSON",
    );
  if (isRecord(data) && isRecord(data.hooks ?? {}) && data.hooks !== null) return data;
  throw unusableSettings(path, "it is not a JSON object, or its hooks are not");
}

const unusableSettings = (path: string, cause: string) => unusable("invalid-settings", `${path}: ${cause}`);

function commentsIn(text: string): number {
  let count = 0;
  visit(normalizedText(text), { onComment: () => void count++ });
  return count;
}

function withEntry(path: string, text: string, event: string, tool: string, entry?: Entry): string {
  const hooks = readSettings(path, text).hooks as Record<string, unknown> | undefined;
  const groups = hooks?.[event];
  if (groups !== undefined && !isListOfRecords(groups))
    throw unusableSettings(path, `hooks.${event} is not a list of groups`);
  const command = adapterCommand(tool);
  const ours = commandHandlers({ [event]: groups }).find((one) =>
    one.command.includes(`h='${scriptOf(tool)}'`),
  );
  if (entry && ours) {
    const [, group, handler] = ours.path;
    return ours.command === command
      ? text
      : replaceJson(text, ["hooks", event, group, "hooks", handler, "command"], command);
  }
  if (entry) {
    const group = {
      ...(entry.matcher && { matcher: entry.matcher }),
      hooks: [{ type: "command", command, ...entry.options }],
    };
    return groups ? appendJson(text, ["hooks", event], group) : setJson(text, ["hooks", event], [group]);
  }
  if (!ours) return text;
  const holdsComment = (whole: JSONPath) => commentsIn(removeJson(text, whole)) < commentsIn(text);
  const gone = pathToRemove(ours.path, (list) => countJson(text, list), holdsComment);
  return withEntry(path, removeJson(text, gone), event, tool);
}

/** The tools that read their file strictly, with the keys that it may have. */
const ONLY_KEYS: Record<string, string[] | undefined> = { codex: ["description", "hooks"] };

/** What would make the tool drop the whole file, and our entries with it. */
function flawIn(path: string, text: string, tool: string): string | undefined {
  if (text.startsWith("\uFEFF")) return "a byte order mark (BOM)";
  const known = ONLY_KEYS[tool];
  if (!known) return undefined;
  if (commentsIn(text) > 0) return "a comment";
  const stray = Object.keys(readSettings(path, text)).find((key) => !known.includes(key));
  return stray === undefined ? undefined : `the key ${doubleQuoted(stray)}`;
}

/** The file with an entry for each event that has one, none for the others, and every other byte as it was. */
export function withEntries(
  path: string,
  tool: string,
  entries: Record<string, Entry | undefined>,
): SharedFile {
  const before = readExactText(path);
  const start = before?.trim() ? before : "{}\n";
  const flaw = Object.values(entries).some(Boolean) && flawIn(path, start, tool);
  if (flaw) {
    const message = `${path} has ${flaw}, so ${tool} cannot read it and would run no guard.`;
    throw new UserError("invalid-settings", message, "Take that out, then export again.");
  }
  const text = Object.entries(entries).reduce(
    (now, [event, entry]) => withEntry(path, now, event, tool, entry),
    start,
  );
  if (text === start) return { path, text: before };
  if (normalizedText(text).trim() === "{}") return { path, text: null };
  return { path, text: before === null ? jsonText(JSON.parse(text)) : text };
}
