import { Document, isCollection, isDocument, isPair, isScalar, type Scalar, visit } from "yaml";
import { unicodeEscape } from "./unicode-escape.ts";

/** Text that every YAML reader, and the client's search for `---`, takes for just what it is. */
const NEEDS_NO_QUOTES = /^(?!(?:y|n|yes|no|on|off)$)(?!.*(?:---|: | $|:$))[a-z][\w .,;:()/|'"+*=?-]*$/i;
const LONG_COMMAND = /^(?!.*---)[!-~][ -~]{80,}[!-~]$/;
const UNSAFE_IN_QUOTES = /(?<=-)-(?=-)|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Prettier's choice: single quotes where they spare the only escapes. */
function styleOf(text: string, parent: unknown): Scalar.Type {
  // Our wiring. A formatter may fold a quoted command, and with CRLF the client then reads line breaks into it.
  if (isPair(parent) && `${parent.key}` === "command" && LONG_COMMAND.test(text)) return "BLOCK_LITERAL";
  if (NEEDS_NO_QUOTES.test(text)) return "PLAIN";
  const needsEscapes =
    /\\|[^ -~\xa0-\ud7ff\ue000-\u{10ffff}]/u.test(text) || text.search(UNSAFE_IN_QUOTES) >= 0;
  return text.includes('"') && !needsEscapes ? "QUOTE_SINGLE" : "QUOTE_DOUBLE";
}

/** Block YAML with one line to a scalar. It never holds `---`, where the client would end the frontmatter. */
export function yamlText(value: unknown): string {
  const document = isDocument(value) ? value : new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Node(_, node, path) {
      node.spaceBefore = false;
      if (isCollection(node)) node.flow = node.items.length === 0;
      if (isScalar(node) && typeof node.value === "string") node.type = styleOf(node.value, path.at(-1));
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, verifyAliasOrder: false })
    .replace(UNSAFE_IN_QUOTES, unicodeEscape);
}

export function withFrontmatter(fields: object, body: string): string {
  return `---\n${yamlText(fields)}---\n\n${body.trim()}\n`;
}
