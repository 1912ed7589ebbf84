import { replaceValue } from "../repairs.ts";
import type { Rule } from "../rule.ts";
import { quoted } from "../wording.ts";

const FOLDER = /^\$\{?(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\b/;

export const unquotedProjectDir: Rule = {
  name: "unquoted-project-dir",
  severity: "warning",
  summary: "`$CLAUDE_PROJECT_DIR` with no quotes, or in quotes that keep it from expanding.",
  *hook({ programs: [inline], command, args, wiring, place }) {
    if (args || wiring || !inline?.shell) return;
    const { commands } = inline.shell;
    const parts = commands.flatMap(({ words }) =>
      /^(echo|printf)$/.test(words[0]?.value ?? "") ? [] : words.flatMap((word) => word.parts ?? []),
    );
    const bare = parts
      .filter((part) => /^(Simple|Parameter)Expansion$/.test(part.type) && FOLDER.test(part.text))
      .sort((a, b) => b.pos - a.pos);
    if (bare[0]) {
      const fixed = bare.reduce(
        (text, { pos, end }) => `${text.slice(0, pos)}"${text.slice(pos, end)}"${text.slice(end)}`,
        command,
      );
      const isExact = bare.every(({ pos, end, text }) => command.slice(pos, end) === text);
      yield {
        ...place("command"),
        message: `${quoted(bare[0].text)} is unquoted. Where the path holds a space the shell splits it, so the hook does not start and what it should check goes ahead.`,
        fix: `Put it in double quotes: \`"${bare[0].text}"\`.`,
        repair: isExact ? replaceValue(place("command"), "command", command, fixed) : undefined,
      };
    }
    const hasShell = commands.some(({ words }) => words.some(({ value }) => /^-\w*c$|^eval$/.test(value)));
    const literal =
      !hasShell &&
      parts.find((part) => part.type === "SingleQuoted" && /^\$\{?CLAUDE_PROJECT_DIR\}?\//.test(part.value));
    if (!literal) return;
    const message = `${quoted(literal.text)} is in single quotes, so the shell does not expand the variable and the script is never found.`;
    yield { ...place("command"), severity: "error", message, fix: "Use double quotes." };
  },
};
