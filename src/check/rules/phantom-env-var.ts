import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { blocks } from "../../inspect/guards.ts";
import type { Facts } from "../../inspect/script/facts.ts";
import { comesFromInput, isOperation, partsOf, stringOf } from "../../inspect/script/values.ts";

import type { Rule } from "../rule.ts";

/** What people expect to be set, and where that value really is. */
const PHANTOMS: [RegExp, string][] = [
  [/^(CLAUDE_(CODE_|HOOK_)?)?TOOL_(NAME|USE_ID)$|^CLAUDE_(HOOK_)?TOOL$/, "`tool_name`"],
  [/^(CLAUDE_(CODE_|HOOK_)?)?TOOL_(OUTPUT|RESULT|RESPONSE)/, "`tool_response`"],
  [
    /^CLAUDE_\w*(FILE_?(PATH|NAME)S?|(EDITED|CHANGED|MODIFIED|CURRENT|TARGET)_FILES?)$|^CLAUDE_(HOOK_)?FILES?$/,
    "`tool_input.file_path`",
  ],
  [/^CLAUDE_(TOOL_|BASH_)?(COMMAND|CMD)$/, "`tool_input.command`"],
  [
    /^(CLAUDE_(CODE_|HOOK_)?)?TOOL_(INPUT|ARG|PARAM|CALL)|^CLAUDE_(TOOL_(FILE|PATH)|(HOOK_)?(INPUT|PAYLOAD|DATA)$)/,
    "`tool_input`",
  ],
  [/^CLAUDE_(CODE_|HOOK_)?(CURRENT_|ACTIVE_|IS_)?(SUB_?)?AGENT(_(NAME|TYPE|ID|ROLE))?$/, "`agent_type`"],
  [/^CLAUDE_(CODE_|HOOK_)?PERMISSION_MODE$/, "`permission_mode`"],
  [/^CLAUDE_(TOOL_|FETCH_|WEB_?FETCH_)?URL$/, "`tool_input.url`"],
  [/^CLAUDE_(FILE_|NEW_|WRITE_)?CONTENT$/, "`tool_input.content`"],
  [/^CLAUDE_(SESSION|START|HOOK)_SOURCE$/, "`source`"],
  [/^CLAUDE_COMPACT_TRIGGER$/, "`trigger`"],
  [/^CLAUDE_(CODE_|HOOK_)?(USER_)?(PROMPT(_TEXT)?|USER_(INPUT|MESSAGE))$|^USER_PROMPT$/, "`prompt`"],
  [/^CLAUDE_(HOOK_)?EVENT(_NAME|_TYPE)?$|^CLAUDE_HOOK_(NAME|TYPE)$/, "`hook_event_name`"],
  [/^CLAUDE_(NOTIFICATION|MESSAGE)(_MESSAGE)?$/, "`message`"],
  [/^CLAUDE_(SESSION_ID|TRANSCRIPT(_PATH)?)$/, "`session_id` or `transcript_path`"],
  [/^(CLAUDE_(CODE_)?)?STOP_HOOK_ACTIVE$/, "`stop_hook_active`"],
  [/^CLAUDE_(CWD|WORKING_DIR\w*)$/, "`cwd`"],
  [
    /^CLAUDE_(TOOL_(?!.*(ALLOW|SKIP|LOG|TIMEOUT))|(EDITED|CHANGED|MODIFIED|TARGET|LAST)_|((BASH|COMMAND)_)?(OUTPUT|RESULT|RESPONSE|EXIT_CODE|STDOUT|STDERR)$)/,
    "the value",
  ],
];
const PROJECT_DIR =
  /^CLAUDE_(CODE_)?(PROJECT(_(ROOT|PATH|DIRECTORY|FOLDER))?|WORKSPACE(_\w+)?|REPO_\w+|ROOT)$|^CLAUDE_CODE_PROJECT_DIR$/;
/** These count only where nothing that we cannot see could have set them. */
const PHANTOMS_INLINE =
  /^(((HOOK|TOOL|EDITED|CHANGED|MODIFIED)_)*(FILES?|FILE_?(PATH|NAME)S?|COMMAND|ARGUMENTS|PROMPT)|(HOOK_|TOOL_)+(INPUT|DATA|PAYLOAD|JSON|EVENT|CMD|URL|CONTENT|TARGET)(_\w+)?|file|file_?path|command|tool_\w+)$/;
/** A variable as PowerShell or cmd writes it. */
const WINDOWS_VARIABLE = /(?<=\$env:)\w+|(?<=%)CLAUDE_\w+(?=%)/g;
const PLACEHOLDER = /\{\{ ?(file(_?path|name)?|path|command|prompt|tool[\w.]*) ?\}\}/i;

function fixFor(name: string, { origin }: CheckedHook, isInline: boolean): string | undefined {
  if (name === "CLAUDE_SKILL_DIR" && origin.skill)
    return `Use \`CLAUDE_${origin.skillRoot || origin.pluginRoot ? "PLUGIN_ROOT" : "PROJECT_DIR"}\`${origin.skillRoot ? ", which is the skill's folder here" : ""}.`;
  if (PROJECT_DIR.test(name) || (name === "CLAUDE_PLUGIN_ROOT" && !origin.pluginRoot && !origin.skillRoot))
    return "Use `CLAUDE_PROJECT_DIR`.";
  if (/^(CLAUDE_)?PLUGIN_(DIR|PATH|ROOT)$/.test(name) && name !== "CLAUDE_PLUGIN_ROOT" && origin.pluginRoot)
    return "Use `CLAUDE_PLUGIN_ROOT`.";
  if (isInline && /^(PROJECT|WORKSPACE)_(DIR|ROOT)$/.test(name)) return "Use `CLAUDE_PROJECT_DIR`.";
  const field =
    PHANTOMS.find(([pattern]) => pattern.test(name))?.[1] ??
    (isInline && PHANTOMS_INLINE.test(name) && "the value");
  return field ? `Read ${field} from the JSON on stdin.` : undefined;
}

/** Whether a test hangs on the variable and on nothing in the input, so that its default always decides. */
function decidesAlone(name: string, { tests }: Facts): boolean {
  return tests
    .slice(0, 300)
    .flatMap(({ args }) => args)
    .some(
      (side) =>
        !comesFromInput(side) &&
        partsOf(side).some((part) => isOperation(part, "env") && stringOf(part.args[0]) === name),
    );
}

export const phantomEnvVar: Rule = {
  name: "phantom-env-var",
  severity: "error",
  summary: "A variable that Claude Code never sets, such as `$CLAUDE_FILE_PATH`.",
  *hook(hook, { setup }) {
    const { programs, args, command } = hook;
    const [placeholder] = PLACEHOLDER.exec([command, ...(args ?? [])].join(" ")) ?? [];
    if (placeholder) {
      const message = `Claude Code fills in no placeholders, so the hook gets the very text \`${placeholder}\`.`;
      yield { ...hook.place("command"), message, fix: "Read the value from the JSON on stdin." };
    }
    const isSetByHook = (name: string) =>
      programs.some(
        ({ assigned, shell, words }) => assigned.has(name) || (!shell && words.includes(`${name}=`)),
      );
    const readsStdin = programs.some(({ inputReads }) => inputReads.length > 0);
    const isSelfContained =
      !readsStdin && !programs.some(({ words }) => /\b(source|eval|stdin|dotenv)\b|^\s*\. /m.test(words));
    const uses = programs.flatMap(({ variables, place }, index) =>
      variables.map((variable) => ({
        ...variable,
        isInline: (index === 0 && !args && !hook.wiring) || (isSelfContained && /^[A-Z]/.test(variable.name)),
        where: () => place(variable.at),
      })),
    );
    for (const [, name = ""] of (args ?? []).join(" ").matchAll(/\$\{(\w+)\}/g)) {
      uses.push({ name, at: 0, hasFallback: false, isInline: true, where: () => hook.place("args") });
    }
    for (const [name] of command.matchAll(WINDOWS_VARIABLE)) {
      uses.push({ name, at: 0, hasFallback: false, isInline: false, where: () => hook.place("command") });
    }
    const judged = new Set<string>();
    for (const { name, hasFallback, isInline, where } of uses) {
      if (judged.has(name)) continue;
      judged.add(name);
      const fix = fixFor(name, hook, isInline);
      const isFolder = fix?.startsWith("Use");
      if (!fix || name in setup.settingsEnv || isSetByHook(name)) continue;
      if (
        hasFallback &&
        (isFolder || (readsStdin && !programs.some((program) => decidesAlone(name, program))))
      )
        continue;
      // A script that reads the real field keeps the variable as a last resort.
      const isLastResort = programs.some(({ inputReads }) =>
        inputReads.some(({ path }) => fix.includes(`\`${path.join(".")}\``)),
      );
      const namesField =
        /SESSION_ID|TRANSCRIPT|EVENT/.test(name) &&
        programs.some(({ words }) => /session_id|transcript_path|hook_event_name/.test(words));
      if (namesField || (isLastResort && !fix.startsWith("Read `tool_input`"))) continue;
      const isBookkeeping =
        /SESSION_ID|TRANSCRIPT|EVENT/.test(name) && !isInline && (readsStdin || hasFallback) && !blocks(hook);
      const message = `Claude Code never sets the environment variable \`${name}\`${name === "CLAUDE_PLUGIN_ROOT" ? " outside a plugin" : ""}, so the hook always gets an empty value.`;
      yield { ...where(), severity: isBookkeeping ? "info" : "error", message, fix };
    }
  },
};
