import type { Frontmatter } from "../../client/frontmatter/parse.ts";
import { CLIENT_VERSION } from "../../client/version.ts";
import { quoted } from "../../core/wording.ts";
import type { Rule } from "../rule.ts";

const NEEDS_QUOTES = /: |^[[{*&!%@`]/;

/** The line with its value in quotes, if the client took that value as it is written. */
function withQuotes(line: string, data: Frontmatter["data"]): string {
  const [, key = "", value = ""] = /^([\w-]+):[ \t]+(.*)/.exec(line) ?? [];
  const isLiteral = data[key] === value && NEEDS_QUOTES.test(value);
  return isLiteral ? `${key}: ${JSON.stringify(value)}${line.endsWith("\r") ? "\r" : ""}` : line;
}

function causeOf(line: string): string | undefined {
  const [, key, value = ""] = /^([\w-]+):\s+(.*)/.exec(line) ?? [];
  const flaw = value.includes(": ")
    ? "holds an unquoted colon and space (`: `)"
    : "starts with a symbol and is unquoted";
  return key && `The ${quoted(key)} value ${flaw}, which is not valid YAML`;
}

export const lenientYaml: Rule = {
  name: "lenient-yaml",
  severity: "warning",
  summary: "Frontmatter that is not valid YAML, and loads only through the client's second try.",
  concerns: ({ frontmatter }) => frontmatter.repaired !== undefined,
  *agent({ file, frontmatter: { repaired, text, firstLine, data } }) {
    if (!repaired) return;
    const lines = text.split("\n");
    const fixable = lines.findIndex((line) => withQuotes(line, data) !== line);
    const index = fixable >= 0 ? fixable : repaired.line - firstLine;
    const cause = causeOf(lines[index] ?? "");
    const edit = (whole: string) =>
      whole
        .split("\n")
        .map((line, at) => (line === lines[at - firstLine + 1] ? withQuotes(line, data) : line))
        .join("\n");
    yield {
      path: file,
      line: firstLine + index,
      message: `${cause ?? repaired.message.replace("its", "Its")}. Claude Code ${CLIENT_VERSION} loads it, but older clients and other YAML readers skip the agent.`,
      fix: cause ? "Put the value in double quotes." : "Indent with spaces, and quote values that hold `: `.",
      repair: fixable >= 0 ? { edit } : undefined,
    };
  },
};
