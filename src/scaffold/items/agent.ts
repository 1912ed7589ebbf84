import * as v from "valibot";
import { isSkipped } from "../../client/agent.ts";
import { parseAgent } from "../../client/agent-file.ts";
import { attachmentPath } from "../../client/attachments.ts";
import { splitToolList } from "../../client/tools.ts";
import { UserError } from "../../core/errors.ts";
import { withFrontmatter } from "../../core/frontmatter-text.ts";
import { remembered } from "../../core/remembered.ts";
import { bothShells, matchersIn } from "../both-shells.ts";
import { Catalog } from "../catalog.ts";
import { table } from "../lock/schema.ts";
import { extendPolicy } from "../merge/policy.ts";
import type { Template } from "../templates/template.ts";
import type { Context } from "./context.ts";
import { agentPath, type Policy, type Rendered } from "./item.ts";
import { kitUse } from "./kit-use.ts";
import { fittedGuards, fittedPrompt, unfilledJobs } from "./template-values.ts";

export const AGENT_ANSWERS = v.object({
  /** A catalog entry. Without one, the other answers are the whole agent. */
  template: v.optional(v.string()),
  /** The folder of the team's templates, from the project, if it is not the usual one. */
  templates: v.optional(v.string()),
  /** Frontmatter over the template's. Null leaves a field out. */
  fields: v.optional(table),
  /** In place of the template's. Plain text. */
  prompt: v.optional(v.string()),
  /** Policies that extend the template's, by hook. Null leaves a hook out. */
  guards: v.optional(v.record(v.string(), v.nullable(table))),
  /** Hooks whose policy in `guards` stands in place of the template's, and of its cases. */
  replaces: v.optional(v.array(v.string())),
  requires: v.optional(v.array(v.string())),
  /** It may run the tests and the lint, where its template leaves that to the user. */
  runsChecks: v.optional(v.boolean()),
  /** Added only because another agent requires it. */
  implied: v.optional(v.boolean()),
  /** The default branch, for a checkout that cannot tell. */
  branch: v.optional(v.string()),
});

export type AgentAnswers = v.InferOutput<typeof AGENT_ANSWERS>;

export const LOCAL_MEMORY_LINE = { path: ".gitignore", line: "agent-memory-local/" };

function policiesOf(
  fitted: Record<string, Policy>,
  { guards = {}, replaces = [] }: AgentAnswers,
): [string, Policy][] {
  return Object.keys({ ...fitted, ...guards })
    .filter((hook) => guards[hook] !== null)
    .map((hook) => [
      hook,
      extendPolicy((replaces.includes(hook) ? undefined : fitted[hook]) ?? {}, guards[hook] ?? {}),
    ]);
}

/** With `keys`, a fault in any other field is let be. */
export async function assertLoads(name: string, text: string, keys?: string[]): Promise<void> {
  const agent = await parseAgent(text, { file: agentPath(name), source: "project" });
  const fault = isSkipped(agent)
    ? agent.reason
    : agent.ignored.find(
        ({ code, path = [] }) => code !== "unknown-field" && (!keys || keys.includes(`${path[0]}`)),
      );
  if (!fault) return;
  const message = `Claude Code would not take ${name} as it is meant: ${fault.message}.`;
  throw new UserError("invalid-agent", message, "Nothing was written. Correct that field.");
}

function templateNotes(name: string, template: Template, context: Context): string[] {
  const jobs = unfilledJobs(template, context);
  const fillIn = jobs.includes("test")
    ? `No test command was found for ${name}. If there is one, run create-agent stack --test '<command>'.`
    : `No audit command was found for ${name}. If there is one, name it in .claude/${agentPath(name)}, ` +
      `and add it to "allow" in .claude/hooks/${attachmentPath("readonly-shell", name)}.`;
  const start = template.call ? [`Start it with: ${template.call.replace(template.name, name)}`] : [];
  return [...start, ...template.notes, ...(jobs.length > 0 ? [fillIn] : [])];
}

/** For a team's template, and for answers that were stored with Bash alone. */
function withBothShells(fields: Record<string, unknown>): Record<string, unknown> {
  const lists = {
    tools: splitToolList(fields.tools),
    disallowedTools: splitToolList(fields.disallowedTools),
  };
  const longer = Object.entries(bothShells(lists, matchersIn(fields.hooks))).filter(
    ([key, list]) => list !== undefined && list.length > splitToolList(fields[key]).length,
  );
  return { ...fields, ...Object.fromEntries(longer.map(([key, list]) => [key, list.join(", ")])) };
}

/** Listed once, since `update` may render hundreds of agents. */
const usualCatalog = remembered(({ target }: Context) => new Catalog(target));

function templateOf({ template, templates }: AgentAnswers, context: Context): Template | undefined {
  if (!template) return undefined;
  return (templates === undefined ? usualCatalog(context) : new Catalog(context.target, templates)).get(
    template,
  );
}

export async function renderAgent(name: string, answers: AgentAnswers, context: Context): Promise<Rendered> {
  const template = templateOf(answers, context);
  const given = Object.entries({ ...template?.fields, ...answers.fields }).filter(
    ([key, value]) => key !== "name" && value !== null,
  );
  const fields = { name, description: undefined, ...withBothShells(Object.fromEntries(given)) };
  const text = withFrontmatter(
    fields,
    answers.prompt ?? (template ? fittedPrompt(template, context, answers.runsChecks) : ""),
  );
  await assertLoads(name, text);
  const agent = { name, file: agentPath(name) };
  const guards = policiesOf(template ? fittedGuards(template, context, answers.runsChecks) : {}, answers).map(
    ([hook, policy]) =>
      kitUse(
        hook,
        policy,
        context.stack,
        agent,
        answers.replaces?.includes(hook) ? [] : template?.cases[hook],
      ),
  );
  const requires = answers.requires ?? template?.requires ?? [];
  const usesLocalMemory =
    "memory" in fields && fields.memory === "local" && context.target.scope === "project";
  return {
    item: {
      kind: "agent",
      name,
      // In the order in which `update` reads them back, so that it finds the lock file unchanged.
      answers: v.parse(AGENT_ANSWERS, { ...answers, branch: template && context.branch }),
      files: [{ path: agent.file, text }, ...guards.map(({ cases }) => cases())],
      hooks: guards.map(({ use }) => use),
      lines: usesLocalMemory ? [LOCAL_MEMORY_LINE] : undefined,
      requires: requires.length > 0 ? requires : undefined,
    },
    notes: template ? templateNotes(name, template, context) : [],
    isSubagent: !answers.implied && !template?.call,
  };
}
