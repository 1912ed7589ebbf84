import { readYaml } from "./read-yaml.ts";

const RISKY = /[{}[\]*&#!|>%@`]|: /;

async function needsQuotes(value: string): Promise<boolean> {
  if (!RISKY.test(value) || /^(["']).*\1$/.test(value)) return false;
  if (!/^["'[]/.test(value)) return true;
  const alone = await readYaml(`key: ${value}\n`);
  return "error" in alone;
}

/**
 * The client's second try at YAML that does not parse: it quotes each risky top-level value, and turns
 * leading tabs into spaces. Lines keep their numbers.
 */
export async function repairYaml(text: string): Promise<string> {
  const lines: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const [, key, value] = /^([a-zA-Z_-]+):\s+(\S.*)$/.exec(line) ?? [];
    if (value && (await needsQuotes(value))) lines.push(`${key}: "${value.replace(/[\\"]/g, "\\$&")}"`);
    else lines.push(line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
  }
  return lines.join("\n");
}
