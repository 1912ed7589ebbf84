// Many repos need none of these, so the command line loads this file at its first call.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { type ParseError, parse as parseWithComments, printParseErrorCode } from "jsonc-parser";
import { parse } from "smol-toml";

export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parseWithComments(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw new Error(printParseErrorCode(errors[0].error));
  return value;
}

const TOML_HEADER = /^(?=[ \t]*\[\[?[\w."' -]+\]\]?[ \t]*(?:#.*)?$)/m;

/** Python lets a dotted key add to a table that an earlier header implied. Here its section must come first. */
export function parseToml(text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    const [top = "", ...sections] = `\n${text}\n`.split(TOML_HEADER);
    // Only a plain header with a dotted key below it, so an array's tables keep their order.
    const isEarly = (section: string) =>
      /^\s*\[[^[]/.test(section) && /^[ \t]*[\w-]+\.[\w.-]+[ \t]*=/m.test(section);
    const depthOf = (section: string) => section.slice(0, section.indexOf("]")).split(".").length;
    const early = sections.filter(isEarly).sort((a, b) => depthOf(a) - depthOf(b));
    try {
      return parse([top, ...early, ...sections.filter((section) => !isEarly(section))].join(""));
    } catch {
      throw error;
    }
  }
}

/** Only the names in it matter: those of its elements, and the values of their text and attributes. */
export function namesInXml(text: string): unknown {
  const nodes: unknown[] = [...parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).children];
  const [elements, values]: [string[], string[]] = [[], []];
  for (const node of nodes) {
    if (!(node instanceof XmlElement)) continue;
    const inner = node.children.filter((child) => child instanceof XmlElement);
    elements.push(node.name);
    values.push(...Object.values(node.attributes), inner.length > 0 ? "" : node.text.trim());
    for (const child of inner) nodes.push(child);
  }
  return { elements, values };
}
