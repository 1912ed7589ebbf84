import nodePlop from "node-plop";
import { type Generator, register } from "../../generators/generator.ts";
import { Install } from "../scaffold/install.ts";
import { targetOf, type WriteOptions } from "./options.ts";
import { runPlan } from "./run-plan.ts";

/** Runs a generator through plop, then previews or applies its plan and reports it. `finish` may take over that part. */
export async function runGenerator<Answers extends object>(
  generator: Generator<Answers>,
  answers: Answers,
  options: WriteOptions,
  finish: (...args: Parameters<typeof runPlan>) => Promise<unknown> = runPlan,
): Promise<void> {
  const target = targetOf(options);
  let outcome: Promise<unknown> | undefined;
  const { failures } = await register(await nodePlop(), generator, async (makePlan) => {
    outcome = finish(() => makePlan(new Install(target), Boolean(options.force)), options);
    await outcome;
    return generator.name;
  }).runActions(answers);
  // plop resolves on failure and keeps only the message, so the error itself comes from our own promise.
  await outcome;
  if (failures[0]) throw new Error(failures[0].error);
}
