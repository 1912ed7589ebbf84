import * as v from "valibot";
import { UserError } from "../../core/errors.ts";

export const AGENT_NAME = /^\w[\w-]{0,63}$/;

const table = v.record(v.string(), v.unknown());
const name = v.pipe(v.string(), v.regex(AGENT_NAME, "Expected up to 64 letters, digits, - and _"));

export const TEMPLATE_FILE = v.strictObject({
  summary: v.optional(v.string()),
  fields: v.looseObject({ description: v.string(), tools: v.union([v.string(), v.array(v.string())]) }),
  /** A policy for each hook of the kit. In a list, `$test` and the like stand for what the stack gives. */
  guards: v.optional(v.record(v.string(), v.nullable(table, {})), {}),
  /** More test cases for each of those hooks. */
  cases: v.optional(v.record(v.string(), v.array(table)), {}),
  requires: v.optional(v.array(name), []),
  notes: v.optional(v.array(v.string()), []),
  /** How to start it, if not as a subagent. */
  call: v.optional(v.string()),
  /** Handlebars. */
  prompt: v.string(),
});

export const PROMPT_OPTIONS = { noEscape: true, strict: true };

/** What a template's file holds, with its prompt ready to be filled in. */
export type TemplateContent = Omit<v.InferOutput<typeof TEMPLATE_FILE>, "prompt"> & {
  prompt(values: object): string;
};

export type Template = TemplateContent & { name: string; file: string; isTeam: boolean };

export function invalidTemplate(file: string, cause: string): UserError {
  return new UserError(
    "invalid-template",
    `The template ${file} is not usable: ${cause}`,
    "Correct it. docs/templates.md gives the form.",
  );
}
