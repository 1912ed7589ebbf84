import { errorMessage } from "../../core/errors.ts";
import { didYouMean } from "../../core/nearest.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { DATABASES } from "../stack/databases.ts";
import { JOBS, type Job } from "../stack/toolchain.ts";
import { invalidTemplate, type Template } from "../templates/template.ts";
import type { Context } from "./context.ts";
import type { Policy } from "./item.ts";

/** A prompt must fit on a screen, however many packages a monorepo has. */
const MAX_LISTED = 6;

function listed(entries: string[]): string {
  const more = entries.length > MAX_LISTED ? ", and the like in the other packages" : "";
  // Its parentheses start no subshell.
  const note = entries.some((entry) => entry.startsWith("`(cd "))
    ? " (in PowerShell, cd back after each)"
    : "";
  return entries.slice(0, MAX_LISTED).join(", ") + more + note;
}

/** Each is worked out when a prompt asks for it, as following the repo's scripts takes time. */
function promptValues(template: Template, { stack, branch }: Context, runsChecks: boolean): object {
  const isReadOnly = "readonly-shell" in template.guards;
  const commands = (job: Job) =>
    listed(stack.jobs[job][isReadOnly ? "readOnly" : "chosen"].map(({ run }) => `\`${run}\``));
  const values: Record<string, () => string | boolean> = {
    ...Object.fromEntries(JOBS.map((job) => [job, () => commands(job)])),
    ...Object.fromEntries(
      DATABASES.map((engine) => [
        engine,
        () => stack.databases.length === 0 || stack.databases.includes(engine),
      ]),
    ),
    branch: () => (branch === undefined || /^-|`/.test(branch) ? "origin/HEAD" : shellQuote(branch)),
    stack: () => listed(stack.names),
    testFrameworks: () => listed(stack.testFrameworks),
    testPaths: () => stack.testPaths.map((glob) => `\`${glob}\``).join(", "),
    runsChecks: () => runsChecks,
  };
  return Object.defineProperties(
    {},
    Object.fromEntries(Object.entries(values).map(([name, get]) => [name, { get }])),
  );
}

export function fittedPrompt(template: Template, context: Context, runsChecks = false): string {
  try {
    const values = promptValues(template, context, runsChecks);
    return template.prompt(values);
  } catch (error) {
    throw invalidTemplate(template.file, `prompt: ${errorMessage(error)}.`);
  }
}

/** The template's policies, with each `$name` in a list replaced by what the stack has for it. */
export function fittedGuards(
  template: Template,
  { stack }: Context,
  runsChecks = false,
): Record<string, Policy> {
  const lists = new Map<string, () => string[]>([
    ...JOBS.map((job) => [`$${job}`, () => stack.patterns[job]] as const),
    ["$checks", () => (runsChecks ? [...stack.patterns.test, ...stack.patterns.lint] : [])],
    ["$testPaths", () => stack.testPaths],
  ]);
  const expand = (entry: unknown) => {
    if (typeof entry !== "string" || !/^\$\w+$/.test(entry)) return [entry];
    const list = lists.get(entry);
    if (list) return list();
    throw invalidTemplate(template.file, `${entry} stands for nothing.${didYouMean(entry, lists.keys())}`);
  };
  const fit = (policy: Policy) =>
    Object.entries(policy).map(([key, value]) => [
      key,
      Array.isArray(value) ? [...new Set(value.flatMap(expand))] : value,
    ]);
  return Object.fromEntries(
    Object.entries(template.guards).map(([hook, policy]) => [hook, Object.fromEntries(fit(policy))]),
  );
}

/** The jobs that the template's agent is there to run, and that the stack has no command for. */
export function unfilledJobs(template: Template, { stack }: Context): Job[] {
  const wanted = Object.values(template.guards).flatMap((policy) => Object.values(policy).flat());
  return (["test", "audit"] as const).filter(
    (job) => wanted.includes(`$${job}`) && stack.patterns[job].length === 0,
  );
}
