import { rememberedLast } from "../../core/remembered.ts";
import { blockText, isQuoted, multiLineValue, oneLineValue, UNSURE, withoutComment } from "./fast-scalar.ts";
import { STRAY_LINE, type YamlError, type YamlResult } from "./yaml-result.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are left to the full parser
const UNUSUAL = /[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ufeff]/;
const KEY = /^(?!(?:null|true|false|__proto__):)([a-z_][\w-]{0,99}):(?: +|$)/i;
const MAX_INDENT = 64;
const MAX_ALIASES = 20;

const indentOf = (line: string) => line.search(/[^ ]/);

/** Thrown for the commonest faults, so that even their repair needs no full parser. */
const invalid = (error: string, line: number): YamlError => ({ error, line });

/** Block maps and lists of one-line values and block texts: nearly all real frontmatter. */
class SimpleYamlParser {
  /** The line of each key or item, by its container. Filled only when asked for. */
  readonly places?: Map<unknown, Map<string | number, number>>;
  private readonly lines: string[];
  private at = 0;
  /** The one anchor that is read here: on a map in a list, as our wiring has it. */
  private anchor?: { name: string; map?: object; uses: number };

  constructor(text: string, withPlaces = false) {
    this.lines = text.split("\n");
    if (withPlaces) this.places = new Map();
  }

  document(): unknown {
    if (this.lines.pop() !== "" || this.nextIndent() !== 0) throw UNSURE;
    return this.map(0);
  }

  /** Moves past blank lines and comments. -1 at the end. */
  private nextIndent(): number {
    for (; this.at < this.lines.length; this.at++) {
      const line = this.lines[this.at] as string;
      const indent = indentOf(line);
      if (indent > MAX_INDENT) throw UNSURE;
      if (indent !== -1 && line[indent] !== "#") return indent;
    }
    return -1;
  }

  private rest(indent: number): string {
    return (this.lines[this.at] as string).slice(indent);
  }

  private place(container: unknown, key: string | number): void {
    this.places?.set(container, (this.places.get(container) ?? new Map()).set(key, this.at + 1));
  }

  private map(indent: number): unknown {
    const map: Record<string, unknown> = {};
    do {
      const rest = this.rest(indent);
      const match = KEY.exec(rest);
      if (!match) {
        const isStray = Object.keys(map).length > 0 && /^[\w<][^:]*$/.test(rest);
        throw isStray ? invalid(STRAY_LINE, this.at + 1) : UNSURE;
      }
      this.place(map, match[1] as string);
      this.at++;
      map[match[1] as string] = this.value(rest.slice(match[0].length), indent);
    } while (this.nextIndent() === indent);
    if (this.nextIndent() > indent) throw UNSURE;
    return map;
  }

  private value(source: string, indent: number): unknown {
    if (source === "" || source[0] === "#") {
      const next = this.nextIndent();
      if (next >= indent && this.rest(next).startsWith("- ")) return this.list(next);
      return next > indent ? this.map(next) : null;
    }
    if (source[0] === "|" || source[0] === ">") return this.block(source, indent);
    if (/^(?:[@`]|\*$)/.test(source)) throw invalid(`an unquoted value starts with ${source[0]}`, this.at);
    if (/^\w/.test(source) && withoutComment(source).includes(": ")) {
      throw invalid('an unquoted value holds ": "', this.at);
    }
    const more = this.deeperLines(indent);
    if (more.length === 0) return oneLineValue(source);
    const cannotFollow = isQuoted(source) ? /^ +[\w<]/ : /^\w/.test(source) && /^ +\w+: /;
    const stray = cannotFollow ? more.findIndex((line) => cannotFollow.test(line)) : -1;
    if (stray === -1) return multiLineValue([source, ...more]);
    throw invalid("this line cannot carry on the value above it", this.at - more.length + stray + 1);
  }

  /** The lines that carry on a value, up to the last one that is indented further than its key. */
  private deeperLines(indent: number): string[] {
    const start = this.at;
    for (let at = start; at < this.lines.length; at++) {
      const own = indentOf(this.lines[at] as string);
      if (own > indent) this.at = at + 1;
      else if (own !== -1) break;
    }
    return this.lines.slice(start, this.at);
  }

  private list(indent: number): unknown {
    const list: unknown[] = [];
    do {
      this.place(list, list.length);
      const item = this.rest(indent + 2);
      if (KEY.test(item)) list.push(this.map(indent + 2));
      else if (/^&\w+$/.test(item)) this.addAnchored(list, item.slice(1), indent + 2);
      else if (item === `*${this.anchor?.name}`) list.push(this.alias());
      else if (item[0] === " ") throw UNSURE;
      else {
        list.push(oneLineValue(item));
        this.at++;
      }
    } while (this.nextIndent() === indent && this.rest(indent).startsWith("- "));
    return list;
  }

  private addAnchored(list: unknown[], name: string, indent: number): void {
    this.at++;
    if (this.anchor || this.nextIndent() !== indent) throw UNSURE;
    this.place(list, list.length);
    this.anchor = { name, uses: 0 };
    this.anchor.map = this.map(indent) as object;
    list.push(this.anchor.map);
  }

  /** A copy, so that its keys are placed at the alias. */
  private alias(): unknown {
    if (!this.anchor?.map || ++this.anchor.uses > MAX_ALIASES) throw UNSURE;
    this.at++;
    return { ...this.anchor.map };
  }

  private block(header: string, parentIndent: number): string {
    const indent = indentOf(this.lines[this.at] ?? "");
    if (!/^[|>]-?$/.test(header) || indent <= parentIndent) throw UNSURE;
    const lines: string[] = [];
    for (; this.at < this.lines.length; this.at++) {
      const line = this.lines[this.at] as string;
      const own = indentOf(line);
      if (own === -1 && line.length > indent) throw UNSURE;
      if (own !== -1 && own < indent) break;
      lines.push(line.slice(indent));
    }
    return blockText(header, lines);
  }
}

const readPlaces = rememberedLast((text) => {
  const parser = new SimpleYamlParser(text, true);
  return { root: parser.document(), places: parser.places };
});

/** What the full parser would give, many times faster and without loading it. Undefined when unsure. */
export function parseFastYaml(text: string): YamlResult | undefined {
  if (UNUSUAL.test(text)) return undefined;
  try {
    return {
      value: new SimpleYamlParser(text).document(),
      lineOf(path) {
        let { root: node, places } = readPlaces(text);
        let line = 1;
        for (const key of path) {
          const found = places?.get(node)?.get(key);
          if (!found) break;
          [line, node] = [found, (node as Record<string, unknown>)[key]];
        }
        return line;
      },
    };
  } catch (thrown) {
    return thrown === UNSURE || thrown instanceof Error ? undefined : (thrown as YamlError);
  }
}
