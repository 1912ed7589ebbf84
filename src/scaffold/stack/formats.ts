import { isRecord } from "../../core/record.ts";
import { parseYaml } from "../../core/yaml-document.ts";

import { namesInXml, parseJsonc, parseToml } from "./parsers.ts";

export type Table = Record<string, unknown>;

/** The table that these keys lead to; empty if they lead to anything else. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
  return isRecord(found) ? found : {};
}

/** Manifests give one entry or a list of them alike. */
export const listOf = (value: unknown): unknown[] => (value == null ? [] : [value].flat());
export const textsIn = (value: unknown) => listOf(value).filter((entry) => typeof entry === "string");

/** The sections of a file in Python's INI dialect, where an indented line goes on with the value above. */
function parseIni(text: string): Table {
  const sections = new Map<string, Map<string, string[]>>();
  let [section, lines] = [new Map<string, string[]>(), [] as string[]];
  for (const line of text.replaceAll("\\\n", " ").split("\n")) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const [, heading, key, value] = /^(?:\[(.+)\]|([^\s=:]+)\s*[=:](.*))/.exec(line) ?? [];
    if (heading) {
      section = new Map();
      sections.set(heading, section);
    } else if (key) {
      lines = [];
      section.set(key.toLowerCase(), lines);
    }
    const rest = heading ? "" : (value ?? line).replace(/\s#.*/, "").trim();
    if (rest) lines.push(rest);
  }
  return Object.fromEntries([...sections].map(([name, keys]) => [name, Object.fromEntries(keys)]));
}

/** Each throws on a fault. */
export const FORMATS = {
  JSON: (text: string): unknown => JSON.parse(text),
  JSONC: parseJsonc,
  TOML: parseToml,
  YAML(text: string): unknown {
    const { document } = parseYaml(text, { uniqueKeys: false });
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  },
  XML: namesInXml,
  INI: parseIni,
};
