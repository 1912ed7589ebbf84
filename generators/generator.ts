import type { NodePlopAPI } from "node-plop";
import { targetOf, type WriteOptions } from "../src/cli/options.ts";
import { planLines } from "../src/cli/plan-report.ts";
import { draftPlan } from "../src/cli/run-plan.ts";
import { carryOutWithExports } from "../src/cli/run-with-exports.ts";
import { UserError } from "../src/core/errors.ts";
import type { Force } from "../src/core/force.ts";
import type { Plan } from "../src/core/plan.ts";
import { Install } from "../src/scaffold/install.ts";

/** Questions, and the plan that their answers lead to. The CLI and plop run the same ones. */
export interface Generator<Answers> {
  name: string;
  description: string;
  /** The answers that plop's command line may give, in its order, each with a line for its help. */
  bypass: Record<string, string>;
  /** Asks for what is not given. Undefined if the user saw the files and said no. */
  ask(given: Partial<Answers>, options: WriteOptions): Promise<Answers | undefined>;
  plan(answers: Answers, install: Install): Promise<Plan>;
}

/** What plop hands from the questions to the action, and back. */
export interface RunData {
  isDeclined?: boolean;
  /** A question may have changed it. */
  scope?: string;
  /** plop keeps only the text of a result or an error, so the action leaves the whole of it here. */
  outcome?: Promise<Plan>;
}

/**
 * Gives plop the generator, and the action type that it runs. plop's own `add` deletes the old file
 * before it renders the new, so this one plans all the files and then writes all or none.
 */
export function register<Answers>(
  plop: NodePlopAPI,
  generator: Generator<Answers>,
  options: WriteOptions,
  promptType?: string,
) {
  const type = `create-agent ${generator.name}`;
  plop.setActionType(type, async (data: RunData, action) => {
    if (data.isDeclined) return "Nothing was written.";
    const force = Boolean(options.force || action?.force);
    const run = { ...options, force, scope: data.scope === "user" ? "user" : options.scope } as const;
    data.outcome = carryOutWithExports(
      (granted) => generator.plan(data as Answers, new Install(targetOf(run), granted)),
      run,
    );
    const plan = await data.outcome.catch((error) => {
      throw error instanceof UserError ? new Error(`${error.message}\n${error.hint}`) : error;
    });
    return options.json ? "" : `\n${(await planLines(plan, run)).join("\n")}`;
  });
  const prompts = Object.entries(generator.bypass).map(([name, message]) => ({
    type: promptType,
    name,
    message,
  }));
  return plop.setGenerator(generator.name, {
    description: generator.description,
    prompts: prompts as never,
    actions: [{ type }],
  });
}

/** What the answers would write, for the user to agree to. */
export async function preview<Answers>(
  generator: Generator<Answers>,
  answers: Answers,
  options: WriteOptions,
) {
  const makePlan = (force: Force) => generator.plan(answers, new Install(targetOf(options), force));
  return (await draftPlan(makePlan, options)).plan;
}

/** The CLI gives a list, and plop's command line one word. */
export function namesIn(answer: string[] | string): string[] {
  return typeof answer === "string" ? answer.split(/[\s,]+/).filter(Boolean) : answer;
}
