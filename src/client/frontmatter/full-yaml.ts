import type { YAMLError } from "yaml";
import { errorMessage } from "../../core/errors.ts";
import { lineAt } from "../../core/fault.ts";
import { rememberedLast } from "../../core/remembered.ts";
import { parseYaml } from "../../core/yaml-document.ts";
import { isTolerated, keepBreaksInQuotes, objection, TAB_LINES } from "./dialect.ts";
import { STRAY_LINE, type YamlError, type YamlResult } from "./yaml-result.ts";

const MAX_LINES = 5000;
const MAX_PUNCTUATION = 20_000;

const parse = (text: string) => parseYaml(text, { uniqueKeys: false, keepSourceTokens: true });
const parseForLines = rememberedLast(parse);

function inPlainWords({ code, message }: YAMLError, text: string, line: number): YamlError {
  const [, key, next] = /^ *([\w-]+):([^ \t])/.exec(text.split("\n")[line - 1] ?? "") ?? [];
  if (key)
    return {
      error: `"${key}:" needs a space after it${next === "\u00a0" ? ", not a no-break one" : ""}`,
      line,
    };
  const isStray = code === "MULTILINE_IMPLICIT_KEY" || message.startsWith("Implicit map keys");
  return { error: isStray ? STRAY_LINE : message, line };
}

/** `text` has LF line ends; `lineEnds` are those it was saved with, if any was CRLF. */
export function parseFullYaml(text: string, lineEnds?: string[]): YamlResult {
  if (lineAt(text, text.length) > MAX_LINES || (text.match(/[[{,]|[-?:] /g)?.length ?? 0) > MAX_PUNCTUATION) {
    return { error: "it is too large and intricate to read", line: 1, final: true };
  }
  if (text.includes("\0"))
    return { error: "it holds a NUL character", line: lineAt(text, text.indexOf("\0")) };
  try {
    const { document, lineAt } = parse(text);
    const error = document.errors.find((error) => !isTolerated(error));
    // To the client, a line with only a tab on it ends a block text as a comment would.
    if (error && text.search(TAB_LINES) !== -1) return parseFullYaml(text.replace(TAB_LINES, "#"), lineEnds);
    if (error) return inPlainWords(error, text, lineAt(error.pos[0]));
    if (lineEnds) keepBreaksInQuotes(document, text, lineEnds);
    return (
      objection(document, text) ?? {
        value: document.toJS({ maxAliasCount: 1000 }),
        lineOf: (path) => parseForLines(text).lineOf(path),
      }
    );
  } catch (error) {
    const message = errorMessage(error);
    return { error: message, line: 1, final: !message.startsWith("Unresolved alias") };
  }
}
