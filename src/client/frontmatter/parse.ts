import { type Fault, type LineOf, lineAt } from "../fault.ts";
import { isMap } from "../shapes.ts";
import { repairYaml } from "./repair.ts";
import { type FenceFault, findFences } from "./split.ts";
import type { YamlResult } from "./yaml-result.ts";

export interface Frontmatter {
  /** Every key, as the client's YAML reader gives it. Empty when there is a `fault`. */
  data: Record<string, unknown>;
  /** The YAML as written, and the file's line on which it starts. */
  text: string;
  firstLine: number;
  lineOf: LineOf;
  /** The line of a `---` that ends the frontmatter though it is not a fence line of its own. */
  cutAtLine?: number;
  /** Set when the text is not valid YAML, and loads only through the client's second try. */
  repaired?: Fault<"invalid-yaml">;
  fault?: FenceFault | Fault<"invalid-yaml">;
}

async function parseYaml(text: string): Promise<YamlResult> {
  return (await import("./full-yaml.ts")).parseFullYaml(text);
}

/** V8 keeps a whole string alive for any slice of it, and an agent's body is most of its file. */
const detached = (slice: string) => Buffer.from(slice).toString();

export async function parseFrontmatter(file: string): Promise<Frontmatter> {
  const fences = findFences(file);
  if ("code" in fences) return { data: {}, text: "", firstLine: 1, lineOf: () => 1, fault: fences };
  const text = detached(file.slice(fences.yamlStart, fences.yamlEnd));
  const firstLine = lineAt(file, fences.yamlStart);
  const isFenceLine =
    file[fences.yamlEnd - 1] === "\n" && /^-+[ \t\r]*(\n|$)/.test(file.slice(fences.yamlEnd));
  const cutAtLine = isFenceLine ? undefined : lineAt(file, fences.yamlEnd);
  return readYaml({ text, firstLine, cutAtLine });
}

async function readYaml(place: Pick<Frontmatter, "text" | "firstLine" | "cutAtLine">): Promise<Frontmatter> {
  const above = place.firstLine - 1;
  const invalid = ({ error, line }: { error: string; line: number }): Fault<"invalid-yaml"> => ({
    code: "invalid-yaml",
    message: `its frontmatter is not valid YAML: ${error}`,
    line: line + above,
  });
  const first = await parseYaml(place.text);
  const result = "error" in first ? await parseYaml(repairYaml(place.text)) : first;
  if ("error" in result) return { ...place, data: {}, lineOf: () => 1, fault: invalid(result) };
  return {
    ...place,
    data: isMap(result.value) ? result.value : {},
    lineOf: (path) => result.lineOf(path) + above,
    repaired: "error" in first ? invalid(first) : undefined,
  };
}
