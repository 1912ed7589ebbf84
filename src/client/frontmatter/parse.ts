import { type Fault, type LineOf, lineAt } from "../../core/fault.ts";
import { isRecord } from "../../core/record.ts";
import { readYaml } from "./read-yaml.ts";
import { readRepairedYaml } from "./repair.ts";
import { type FenceFault, findFences } from "./split.ts";
import type { YamlError } from "./yaml-result.ts";

export interface Frontmatter {
  /** Every key, as the client's YAML reader gives it. Empty when there is a `fault`. */
  data: Record<string, unknown>;
  /** The YAML as written, and the file's line on which it starts. */
  text: string;
  firstLine: number;
  lineOf: LineOf;
  bom: boolean;
  /** The line of a `---` that ends the frontmatter though it is not a fence line of its own. */
  cutAtLine?: number;
  /** The prompt starts as a field does. */
  hasFieldAfter?: boolean;
  /** Set when the text is not valid YAML, and loads only through the client's second try. */
  repaired?: Fault<"invalid-yaml">;
  fault?: FenceFault | Fault<"invalid-yaml">;
}

export async function parseFrontmatter(file: string): Promise<Frontmatter> {
  const fences = findFences(file);
  const bom = file.startsWith("\uFEFF");
  if ("code" in fences) return { data: {}, text: "", firstLine: 1, lineOf: () => 1, bom, fault: fences };
  const { yamlStart, yamlEnd } = fences;
  const isFenceLine = file[yamlEnd - 1] === "\n" && /^-+[ \t\r]*(\n|$)/.test(file.slice(yamlEnd));
  const cutAtLine = isFenceLine ? undefined : lineAt(file, yamlEnd);
  const hasFieldAfter = /^---\s*\w+:/.test(file.slice(yamlEnd));
  const [text, firstLine] = [file.slice(yamlStart, yamlEnd), lineAt(file, yamlStart)];
  const first = await readYaml(text);
  const result = "error" in first && !first.final ? await readRepairedYaml(text, first) : first;
  if ("error" in result) {
    const fault = invalidYaml(result, firstLine, cutAtLine);
    return { text, firstLine, bom, cutAtLine, data: {}, lineOf: () => 1, fault };
  }
  const data = isRecord(result.value) ? result.value : {};
  const lineOf: LineOf = (path) => result.lineOf(path) + firstLine - 1;
  const repaired = "error" in first ? invalidYaml(first, firstLine) : undefined;
  return { text, firstLine, bom, cutAtLine, hasFieldAfter, data, lineOf, repaired };
}

function invalidYaml(
  { error, line }: YamlError,
  firstLine: number,
  cutAtLine?: number,
): Fault<"invalid-yaml"> {
  const cut = cutAtLine ? ` ends at the --- on line ${cutAtLine}, and up to there` : "";
  const message = `its frontmatter${cut} is not valid YAML: ${error.slice(0, 200)}`;
  return { code: "invalid-yaml", message, line: line + firstLine - 1 };
}
