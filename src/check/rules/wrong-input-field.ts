import { isToolEvent } from "../../client/events.ts";
import { groupBy } from "../../core/group-by.ts";
import { listInWords, quoted, respelt } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { blocks, eventsOf } from "../../inspect/guards.ts";
import type { Facts } from "../../inspect/script/facts.ts";
import { isOperation, partsOf, possible, type Value } from "../../inspect/script/values.ts";
import {
  COMMON_FIELDS,
  eventFields,
  isSomeEventField,
  isSomeToolField,
  toolFields,
} from "../input-fields.ts";
import type { Flaw, Rule } from "../rule.ts";
import { testsOf } from "../trial-calls.ts";

/** What people guess, and the real field. */
const GUESSES: [RegExp, string][] = [
  [
    /^(param(eter)?s|inputs?|args|arguments|payload|tool_?(args|arguments|param(eter)?s|call|use|data))$/i,
    "tool_input",
  ],
  [/^(tool|name|tool_?type)$/i, "tool_name"],
  [/^(result|response|output|tool_?(result|output))$/i, "tool_response"],
  [/^(user_?(prompt|message|input)|message|text|input|content)$/i, "prompt"],
  [/^(event|event_?(name|type)|hook_?(event|type|name))$/i, "hook_event_name"],
  [/^((sub)?agent(_?name)?|subagent_type)$/i, "agent_type"],
  [/^(path|file|file_?name|target_file|notebook_path)$/i, "file_path"],
  [/^(path|file_path|notebook)$/i, "notebook_path"],
  [/^(content|new_string|source)$/i, "new_source"],
  [/^(file_path|directory|dir)$/i, "path"],
  [/^(uri|link|address)$/i, "url"],
  [/^(agent(_?(type|name))?|subagent(_?name)?)$/i, "subagent_type"],
  [/^(cmd|script|input|args)$/i, "command"],
  [/^(new_?(content|text|str)|text|content)$/i, "new_string"],
  [/^(text|contents|new_?content|new_string)$/i, "content"],
];

function meantField(name: string, fields: string[]): string | undefined {
  return (
    respelt(name, fields) ?? GUESSES.find(([guess, field]) => guess.test(name) && fields.includes(field))?.[1]
  );
}

/** The fields of `tool_input`, if every tool that the matcher lets through is known. */
function matchedFields({ matcher = "", tools }: CheckedHook): string[] | undefined {
  const isKnown = tools.length > 0 && !matcher.includes("mcp") && tools.every(toolFields);
  return isKnown ? tools.flatMap((tool) => toolFields(tool) ?? []) : undefined;
}

function topLevelFlaw(
  name: string,
  hook: CheckedHook,
  fields: string[],
  read: Set<string>,
): Flaw | undefined {
  const { event } = hook;
  if (fields.includes(name)) return undefined;
  const isToolField =
    fields.includes("tool_input") &&
    isSomeToolField(name) &&
    !/^(name|prompt|message|id|type|status)$/.test(name);
  const meant = meantField(name, fields) ?? (isToolField ? `tool_input.${name}` : undefined);
  // A script that also reads the real field keeps the other for an older client, or another tool.
  if (meant && read.has(meant)) return undefined;
  const isOtherEvents = isSomeEventField(name);
  if (isOtherEvents && !meant && read.has("hook_event_name")) return undefined;
  const readsRealField = fields.some((field) => read.has(field));
  return {
    severity: meant
      ? "error"
      : readsRealField && (!blocks(hook) || (!isOtherEvents && read.has("tool_input")))
        ? "info"
        : "warning",
    message: `The hook reads ${quoted(name)}, which is not a field of ${meant ? "its" : `the ${event}`} input. It always gets nothing, so a check on it never triggers.`,
    fix: meant
      ? `Read \`${meant}\`.`
      : `Its own fields are ${listInWords(eventFields(event)) || "agent_id and agent_type"}.`,
  };
}

function toolInputFlaw(name: string, hook: CheckedHook, read: Set<string>): Flaw | undefined {
  const fields = matchedFields(hook);
  const isRead = (field: string) => read.has(`tool_input.${field}`);
  if (!fields) {
    const meant = respelt(name, ["file_path", "new_string", "old_string", "notebook_path"]);
    if (!meant || isRead(meant) || hook.matcher?.includes("mcp")) return undefined;
    return {
      message: `The hook reads \`tool_input.${name}\`, which no built-in tool sends.`,
      fix: `Read \`tool_input.${meant}\`.`,
    };
  }
  const meant = meantField(name, fields);
  const isOtherTools = name === "edits" || isSomeToolField(name);
  if (fields.includes(name) || (meant ? isRead(meant) : isOtherTools && fields.some(isRead)))
    return undefined;
  return {
    severity: meant || isOtherTools ? "error" : fields.some(isRead) ? "info" : "warning",
    message: `The hook reads ${quoted(`tool_input.${name}`)}, which ${listInWords(hook.tools, "or")} never sends. It always gets nothing, so a check on it never triggers.`,
    fix: meant
      ? `Read \`tool_input.${meant}\`.`
      : `Read one of ${listInWords([...new Set(fields)], "or")}, or change the matcher.`,
  };
}

/** Whether it refuses a text for what it lacks, which only a whole file can show. */
function asksForText(program: Facts, field: string): boolean {
  const tests = new Set<Value>(testsOf(program, field).filter(({ operator }) => operator !== "equals"));
  return [...program.exits.filter(({ code }) => code === 2), ...program.prints].some(({ block }) =>
    partsOf(block.test).some((part) => isOperation(part, "not") && part.args.some((arg) => tests.has(arg))),
  );
}

/** A guard on both Edit and Write that judges the text of only one of them. */
function halfReadFlaw(name: string, hook: CheckedHook, read: Set<string>): Flaw | undefined {
  const [other, tool] =
    name === "content" ? ["new_string", "Edit"] : name === "new_string" ? ["content", "Write"] : [];
  const isNamed = ["Edit", "Write"].every((one) => hook.matcher?.split(/\W+/).includes(one));
  if (
    !other ||
    !isNamed ||
    hook.event !== "PreToolUse" ||
    hook.handler.if ||
    !blocks(hook) ||
    read.has("tool_name")
  )
    return undefined;
  const mayKnowOther = hook.programs.some(
    ({ words, isPartial }) => isPartial || words.includes(other) || words.includes("old_string"),
  );
  if (mayKnowOther || !hook.programs.some((program) => testsOf(program, name).length > 0)) return undefined;
  return {
    severity: hook.programs.some((program) => asksForText(program, name)) ? "info" : "warning",
    message: `The hook judges \`tool_input.${name}\`, which ${tool} never sends, so every ${tool} call passes that check.`,
    fix: `Read \`tool_input.${other}\` as well.`,
  };
}

function alternativesOf(value: Value, depth = 0): Value[] {
  return possible(value).flatMap((option) =>
    isOperation(option, "or") && depth < 6
      ? option.args.slice(0, 8).flatMap((arg) => alternativesOf(arg, depth + 1))
      : option,
  );
}

export const wrongInputField: Rule = {
  name: "wrong-input-field",
  severity: "error",
  summary: "A hook reads a field that is not in its input.",
  *hook(hook, repo) {
    // Whatever an inner field is read from, `toolInput || tool_input` say, it shows what the script knows.
    const read = new Set(
      hook.programs.flatMap(({ inputReads }) =>
        inputReads.flatMap(({ path }) => [path[0] ?? "", `tool_input.${path[1]}`]),
      ),
    );
    if (read.size === 0) return;
    // One script may serve several events, and read the fields of each.
    const fields = [...COMMON_FIELDS, ...eventsOf(hook, repo).flatMap(eventFields)];
    const judged = new Set<string>();
    const sent = matchedFields(hook);
    const isReal = ([top = "", name]: string[]) =>
      fields.includes(top) &&
      (top !== "tool_input" || !name || (sent?.includes(name) ?? isSomeToolField(name)));
    for (const { inputReads, fallbacks, place } of hook.programs) {
      // One place that reads several keys tries them in turn, as a fallback for the real field.
      for (const reads of groupBy(inputReads, ({ at }) => at).values()) {
        const names = new Set(reads.map(({ path }) => path.join(".")));
        const hasReal = inputReads.some(({ path }) => path.length > 1 && isReal(path));
        if (names.size > 2 && hasReal && reads.every(({ path }) => path.length === 1))
          for (const name of names) judged.add(name);
      }
      // In `a or b`, one real field is enough.
      for (const chain of fallbacks.slice(0, 200)) {
        const paths = alternativesOf(chain).flatMap((part) => (part.kind === "field" ? [part.path] : []));
        const isTypo = ([, name = ""]: string[]) => {
          const meant = respelt(name, sent ?? []);
          return meant && !read.has(`tool_input.${meant}`);
        };
        if (paths.some(isReal))
          for (const path of paths.filter((one) => !isTypo(one)))
            judged.add(path.slice(0, path[0] === "tool_input" ? 2 : 1).join("."));
      }
      for (const {
        at,
        path: [top = "", inner],
      } of inputReads) {
        const isInner = top === "tool_input" && inner !== undefined && isToolEvent(hook.event);
        const name = isInner ? `${top}.${inner}` : top;
        if (judged.has(name) || judged.size > 100) continue;
        judged.add(name);
        const flaw = isInner
          ? (toolInputFlaw(inner, hook, read) ?? halfReadFlaw(inner, hook, read))
          : topLevelFlaw(top, hook, fields, read);
        if (flaw) yield { ...place(at), ...flaw };
      }
    }
  },
};
