import { remembered } from "../../core/remembered.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { type Form, fits, many, TEXT } from "../forms.ts";
import { bareName, programOf } from "../registry.ts";

/** A use of a program that a guard stops, told by its arguments alone. Each form is of all of them. */
export type Danger = [names: string[], form: Form, unless?: Form];

/** Options and their values. A word that the line does not tell, as in `-n "$NS"`, has no text. */
export const OPTIONS = many(/^-/, [/^-/, TEXT], "");

const ONLY_TELLS = /^--(help|dry-?run(?!=(none|false))|what-?if|pretend)\b/;
const TOOL_RUNNERS = ["pnpm", "yarn", "sail", "symfony", "ddev", "lando", "spring"];

const byName = remembered((dangers: Danger[]) => {
  const rows = new Map<string, Danger[]>();
  for (const danger of dangers)
    for (const name of danger[0]) rows.set(name, [...(rows.get(name) ?? []), danger]);
  return rows;
});

/** Whether the program, or a tool that it may be running, as in `php artisan` or `yarn prisma`, is so used. */
export function isAmongDangers(dangers: Danger[], command: SimpleCommand): boolean {
  const { args } = command;
  const fitsFrom = (name: string, start: number) =>
    byName(dangers)
      .get(name)
      ?.some(([, form, unless]) => {
        const texts = args.slice(start).map(({ text }) => text);
        return (
          fits(texts, form) &&
          !texts.some((text) => ONLY_TELLS.test(text)) &&
          !(unless && fits(texts, unless))
        );
      });
  const name = bareName(command);
  if (fitsFrom(name, 0)) return true;
  const runsGoTool = name === "go" && /^(run|tool)$/.test(args[0]?.text ?? "");
  const runsTools = runsGoTool || TOOL_RUNNERS.includes(name) || programOf(command)?.language !== undefined;
  return runsTools && args.slice(0, 4).some(({ text }, at) => fitsFrom(bareName({ name: text }), at + 1));
}
