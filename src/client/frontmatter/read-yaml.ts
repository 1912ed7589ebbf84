import { parseFastYaml } from "./fast-yaml.ts";
import type { YamlResult } from "./yaml-result.ts";

/** YAML as the client's parser reads it. */
export async function readYaml(source: string): Promise<YamlResult> {
  const text = source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source;
  return parseFastYaml(text) ?? (await import("./full-yaml.ts")).parseFullYaml(text);
}
