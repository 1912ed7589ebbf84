import { parseFastYaml } from "./fast-yaml.ts";
import type { YamlResult } from "./yaml-result.ts";

const QUOTE_LEFT_OPEN = /^[ \w-]+: +"[^"\\\n]*(?:\\.[^"\\\n]*)*\\?\n/m;

/** YAML as the client's parser reads it. */
export async function readYaml(source: string): Promise<YamlResult> {
  const lineEnds = source.includes("\r\n") ? (source.match(/\r\n?|\n/g) ?? []) : undefined;
  const text = source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source;
  const fast = lineEnds && QUOTE_LEFT_OPEN.test(text) ? undefined : parseFastYaml(text);
  return fast ?? (await import("./full-yaml.ts")).parseFullYaml(text, lineEnds);
}
