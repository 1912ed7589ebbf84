import { readYaml } from "./read-yaml.ts";
import type { YamlError, YamlResult } from "./yaml-result.ts";

const RISKY = /[{}[\]*&#!|>%@`]|: /;
/** A value that quotes might rob of a meaning: a comment, list, map, anchor, alias, tag or block. */
const MEANINGFUL = /^["'&!|>#]|^\[(?!.*\]\s*$)|^\*[\w-]+(?:[\s,]|$)|^\{[^}]*(?:\}+\s*)?$|\s#/;

async function needsQuotes(value: string): Promise<boolean> {
  if (!RISKY.test(value) || /^(["']).*\1$/.test(value)) return false;
  return !/^["'[]/.test(value) || "error" in (await readYaml(`key: ${value}\n`));
}

/** Quotes each risky top-level value, and turns leading tabs into spaces. Lines keep their numbers. */
async function repair(text: string): Promise<{ text: string; quoted: string[] }> {
  const lines: string[] = [];
  const quoted: string[] = [];
  for (const line of text.split("\n")) {
    const [, key, value] = /^([a-zA-Z_-]+):\s+(\S.*)$/.exec(line) ?? [];
    if (value && (await needsQuotes(value))) {
      lines.push(`${key}: "${value.replace(/[\\"]/g, "\\$&")}"`);
      quoted.push(value);
    } else lines.push(line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
  }
  return { text: lines.join("\n"), quoted };
}

/**
 * The client's further tries at YAML that does not parse. Its repair passes over lines that end in CRLF,
 * and comes back for them only when no value could lose a meaning.
 */
export async function readRepairedYaml(text: string, error: YamlError): Promise<YamlResult> {
  const repaired = (await repair(text)).text;
  const result = repaired === text ? error : await readYaml(repaired);
  if (!("error" in result) || !text.includes("\r\n") || /\r(?!\n)/.test(text)) return result;
  const withoutCr = await repair(text.replaceAll("\r\n", "\n"));
  return withoutCr.quoted.some((value) => MEANINGFUL.test(value)) ? result : readYaml(withoutCr.text);
}
