import { isGuarded } from "../guards.ts";
import { type AgentFile, fieldAt } from "../repo.ts";
import type { Problem, Rule } from "../rule.ts";
import { listed } from "../wording.ts";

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
const WRITERS = ["Bash", "Monitor", "Write", "Edit", "NotebookEdit"];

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
  return PROMPT_CLAIM.test(prompt().slice(0, 4000)) ? "prompt" : undefined;
}

function causeOf(
  { fields, grant }: AgentFile,
  open: string[],
): Pick<Problem, "message" | "fix"> & { key: string } {
  if (grant.all) {
    const key = fields.disallowedTools ? "disallowedTools" : "name";
    return {
      key,
      message: `with no \`tools\` list it has ${listed(open)}, unguarded`,
      fix: "List only the tools that it needs, as in `tools: Read, Grep, Glob`.",
    };
  }
  if (fields.memory && open.some((tool) => /^(Write|Edit)$/.test(tool) && !fields.tools?.includes(tool))) {
    const message = `\`memory\` adds Write and Edit, which reach any file that the session may edit${open.includes("Bash") ? ", and its Bash has no guard" : ""}`;
    return {
      key: "memory",
      message,
      fix: "Remove `memory`, or hold the agent to its memory folder with the write-scope hook.",
    };
  }
  const message = `it has ${listed(open)} with no guard, and can write files that way`;
  return {
    key: "tools",
    message,
    fix: `Remove ${listed(open)} from \`tools\`, or add a PreToolUse guard such as readonly-shell.`,
  };
}

export const readOnlyCanWrite: Rule = {
  name: "read-only-can-write",
  severity: "warning",
  summary: "An agent that is called read-only, and can write.",
  *agent(agent, repo) {
    const writers = agent.grant.tools.filter((tool) => WRITERS.includes(tool));
    const claim = writers.length > 0 && claimOf(agent);
    const deniesEdits = ["Write", "Edit"].every((tool) => agent.fields.disallowedTools?.includes(tool));
    const open = claim || deniesEdits ? writers.filter((tool) => !isGuarded(repo, agent, tool)) : [];
    if (open.length === 0) return;
    const { key, message, fix } = causeOf(agent, open);
    const lead = claim
      ? `The ${claim} says that this agent is read-only`
      : "`disallowedTools` takes Write and Edit away";
    yield {
      ...fieldAt(agent, key),
      severity: claim ? "warning" : "info",
      message: `${lead}, but ${message}.`,
      fix,
    };
  },
};
