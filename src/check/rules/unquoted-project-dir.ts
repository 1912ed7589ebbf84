import type { WordPart } from "unbash";
import { quoted } from "../../core/wording.ts";
import { guardsNothing } from "../../inspect/guards.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { whenNotFound } from "../not-found.ts";
import { replaceValue } from "../repairs.ts";
import type { Rule } from "../rule.ts";

const FOLDER = /^\$\{?(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\b/;

/** The outermost pieces of each command's words. What `echo` prints comes to no harm by being split. */
function partsOf({ shell }: RunningProgram): WordPart[] {
  const commands = shell?.commands.filter(({ words }) => words[0]?.value !== "echo") ?? [];
  return [...new Set(commands.flatMap(({ words }) => words.flatMap((word) => word.parts ?? [])))];
}

function withQuotes(command: string, bare: WordPart[]): string {
  if (bare.length > 20 || bare.some(({ pos, end, text }) => command.slice(pos, end) !== text)) return command;
  return bare
    .toSorted((a, b) => b.pos - a.pos)
    .reduce(
      (text, { pos, end }) => `${text.slice(0, pos)}"${text.slice(pos, end)}"${text.slice(end)}`,
      command,
    );
}

export const unquotedProjectDir: Rule = {
  name: "unquoted-project-dir",
  severity: "error",
  summary: "`$CLAUDE_PROJECT_DIR` with no quotes, or in quotes that keep it from expanding.",
  *hook(hook) {
    const { programs, command } = hook;
    for (const program of programs) {
      const parts = partsOf(program);
      const bare = parts.filter(
        ({ type, text }) => /^(Simple|Parameter)Expansion$/.test(type) && FOLDER.test(text),
      );
      const [first] = bare;
      if (first) {
        const place = program.place(first.pos);
        const fixed = program.source === command ? withQuotes(command, bare) : command;
        yield {
          ...place,
          severity: guardsNothing(hook) ? "info" : "warning",
          message: `${quoted(first.text)} is unquoted. The shell splits a path that holds a space, and it is then not found. ${guardsNothing(hook) ? "The hook fails." : whenNotFound(hook, program.source === command ? hook.scripts[0] : { isEntry: false })}`,
          fix: `Put it in double quotes: \`"${first.text}"\`.`,
          repair: fixed === command ? undefined : replaceValue(place, "command", command, fixed),
        };
      }
      const literal = parts.find(
        ({ type, text }) => type === "SingleQuoted" && /^'\$\{?CLAUDE_PROJECT_DIR\}?['/]/.test(text),
      );
      if (!literal || program.source !== command || /\s-\w*c\s|\beval\b/.test(command)) continue;
      const message = `${quoted(literal.text)} is in single quotes, so the shell does not expand the variable and the script is never found.`;
      yield { ...program.place(literal.pos), message, fix: "Use double quotes." };
    }
  },
};
