import type { AgentFile } from "../client/agent.ts";

const CLAIM =
  /\bread[- ]?only\b(?! (replicas?|mode|file ?systems?|fields?|propert|root|volumes?|users?|roles?|views?))|\b(in|uses) read[- ]?only mode\./i;
const DISCLAIMER =
  /\b(never|(does|do|must|will) not|doesn't|cannot|without) (\w+ or )?(edit|modif|chang|writ)\w* (any |the )?(files?|code|anything)\b(?!'s| (under|outside|except|other|beyond|that|unless|without)\b)|\b((changes|edits|modifies) nothing|(makes no|without making( any)?) (changes|edits))\b(?! (else|outside|but|to))/i;
/** Something read-only that the agent works on, which says nothing of the agent. */
const SUBJECT_MATTER =
  /\b(add|build|creat|convert|configur|design|fix|generat|implement|mark|remov|turn|writ)(e?s|e|ing)?( (?!in\b|as\b|with\b)\w+){0,2} read[- ]?only\b/gi;
const PROMPT_CLAIM =
  /\byou(?: are|'re| have| operate| work| run)(?: \w+){0,3} read[- ]?only\b|\bthis (?:agent|task|role) is (?:strictly )?read[- ]?only|^\W*read[- ]?only\b(?: agent| mode| task|[.:])/im;
const READER =
  /review|audit|analy|research|explor|inspect|investigat|check|scan|plan|read|quer|report|triag|find|summar|verif/i;

/** Where the agent is said to be read-only. One that lists a writing tool is taken at that word, unless its description differs. */
export function claimOf({
  name,
  description,
  fields,
  prompt,
}: Pick<AgentFile, "name" | "description" | "fields" | "prompt">): string | undefined {
  if (/read-?only/i.test(name)) return "name";
  const summary = description.split(/<example|\n\n/, 1)[0] ?? "";
  const listsWriter = fields.tools?.some((tool) => tool === "Write" || tool === "Edit");
  const isReader = READER.test(`${name} ${description.slice(0, 60)}`);
  if (CLAIM.test(summary.replace(SUBJECT_MATTER, ""))) return "description";
  // A writer that "does not edit code" writes something else.
  if ((isReader || !listsWriter) && DISCLAIMER.test(summary)) return "description";
  // Prompts are not kept in memory, so only those of agents that look rather than build are read again.
  if (listsWriter || !isReader) return undefined;
  const start = prompt().slice(0, 4000);
  return /only/i.test(start) && PROMPT_CLAIM.test(start) ? "prompt" : undefined;
}
