import { basename } from "node:path";
import { describeValue, doubleQuoted, type Fault, type LineOf } from "../core/fault.ts";
import { peekBytes, peekListedFile } from "../core/read-text.ts";
import type { Agent, AgentSource, SkippedAgent } from "./agent.ts";
import { type AgentFields, FIELD_NAMES, FIELDS, type Field, IGNORED_IN_PLUGINS } from "./fields.ts";
import { type Frontmatter, parseFrontmatter } from "./frontmatter/parse.ts";
import { headOf, promptOf } from "./frontmatter/split.ts";
import { grantedTools } from "./granted-tools.ts";
import { readHooks } from "./hook-config.ts";
import { mismatch } from "./shapes.ts";

export interface AgentPlace {
  file: string;
  source: Exclude<AgentSource, "cli" | "built-in">;
  /** For a plugin's agent: the plugin's name, then the folders under its agents folder. */
  namespace?: string[];
}

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_NAME_LENGTH = 256;

/** Why the client refuses this name, if it does. */
export function nameProblem(name: string): string | undefined {
  if (name.startsWith("-")) return 'starts with "-"';
  if (name.normalize("NFKC").includes(":")) return 'holds ":", which is kept for plugins';
  return name.length > MAX_NAME_LENGTH ? `is longer than ${MAX_NAME_LENGTH} characters` : undefined;
}

function identityFault({ data, lineOf }: Frontmatter): Fault | undefined {
  for (const key of ["name", "description"]) {
    const value = data[key];
    const fault = (code: string, message: string) => ({ code, message, path: [key], line: lineOf([key]) });
    if (value === undefined) return { code: `missing-${key}`, message: `it has no ${key}`, line: 1 };
    if (value === null || value === "") return fault(`missing-${key}`, `its ${key} is empty`);
    if (typeof value !== "string")
      return fault(`invalid-${key}`, `its ${key} is ${describeValue(value)}, not text`);
    const problem = key === "name" && nameProblem(value);
    if (problem) return fault("invalid-name", `its name ${doubleQuoted(value)} ${problem}`);
  }
  return undefined;
}

export function readFields(data: Record<string, unknown>, lineOf: LineOf, inPlugin = false) {
  const fields: Record<string, unknown> = {};
  const ignored: Fault[] = [];
  for (const key of Object.keys(data)) {
    const ignore = (code: string, message: string) =>
      ignored.push({ code, message, path: [key], line: lineOf([key]) });
    if (!FIELD_NAMES.includes(key)) ignore("unknown-field", `${doubleQuoted(key)} is not an agent field`);
    else if (inPlugin && IGNORED_IN_PLUGINS.includes(key))
      ignore("ignored-in-plugin", `${key} has no effect in a plugin's agent`);
    else if (key in FIELDS) {
      const { shape, read }: Field<unknown> = FIELDS[key as keyof AgentFields];
      const value = read ? read(data[key]) : data[key];
      if (shape.fits(value)) fields[key] = value;
      else if (value !== null) ignore("invalid-value", mismatch([key], shape.expected, data[key]));
    }
  }
  return { fields: fields as AgentFields, ignored };
}

/** A plugin's file always loads: what it lacks is made up from its path. */
function pluginIdentity(data: Frontmatter["data"], file: string, namespace: string[]) {
  const asText = (value: unknown) => (value === undefined || typeof value === "object" ? "" : `${value}`);
  const name = [data.name].flat().map(asText).join() || basename(file).replace(/\.md$/, "");
  const description = [data.description, data.when_to_use, data["when-to-use"]]
    .map((value) => asText(value).trim())
    .find(Boolean);
  return {
    name: [...namespace, name].join(":"),
    description: description ?? `Agent from ${namespace[0]} plugin`,
  };
}

function toAgent(
  frontmatter: Frontmatter,
  { file, source, namespace }: AgentPlace,
  prompt: () => string,
): Agent | SkippedAgent {
  const { data, lineOf } = frontmatter;
  const unfit = namespace ? undefined : (frontmatter.fault ?? identityFault(frontmatter));
  if (unfit) return { source, file, reason: unfit, frontmatter };
  const { name, description } = namespace
    ? pluginIdentity(data, file, namespace)
    : { name: data.name as string, description: (data.description as string).replaceAll("\\n", "\n") };
  const { hooks, faults } = readHooks(namespace ? {} : data, { source, file, agent: name }, lineOf);
  const fatal = faults.find((fault) => fault.fatal);
  if (fatal) return { source, file, reason: fatal, frontmatter };
  const { fields, ignored } = readFields(data, lineOf, Boolean(namespace));
  ignored.push(...faults);
  const grant = grantedTools(fields);
  return {
    name,
    description,
    source,
    file,
    plugin: namespace?.[0],
    fields,
    grant,
    hooks,
    ignored,
    frontmatter,
    lineOf,
    prompt,
    active: true,
  };
}

/** What the client makes of an agent file that holds `text`. */
export async function parseAgent(text: string, place: AgentPlace): Promise<Agent | SkippedAgent> {
  return toAgent(await parseFrontmatter(text), place, () => promptOf(text));
}

/** `isListed` says that its folder lists it as a regular file. */
export async function readAgent(place: AgentPlace, isListed = false): Promise<Agent | SkippedAgent> {
  const peek = isListed ? peekListedFile : peekBytes;
  const bytes = peek(place.file, MAX_FILE_BYTES);
  if ("code" in bytes) return { source: place.source, file: place.file, reason: bytes };
  const prompt = () => {
    const whole = peek(place.file, MAX_FILE_BYTES);
    return "code" in whole ? "" : promptOf(whole.toString());
  };
  return toAgent(await parseFrontmatter(headOf(bytes)), place, prompt);
}
