// Guards follow different wrappers and know different variables, but most lines hold none of those.
import type { ParsedScript } from "unbash";
import { remembered, rememberedByText } from "../core/remembered.ts";
import type { Walk } from "./state.ts";
import type { ProgramLookUp, ShellOptions, SimpleCommand } from "./types.ts";

/** All that a walk has learnt from outside the text, apart from its folder. */
export interface Asked {
  /** The names of inherited variables. */
  variables: Set<string>;
  /** The commands that could have been wrappers. */
  commands: SimpleCommand[];
  /** For those that were, what told so. */
  wrappers: Map<SimpleCommand, object>;
}

/** What has been done so far with one text. */
interface Work {
  script?: ParsedScript;
  walks: Walk[];
}

const shared = remembered((_: object) => rememberedByText((): Work => ({ walks: [] })));

export function workOn(text: string, { sharedBy }: ShellOptions): Work {
  return sharedBy ? shared(sharedBy)(text) : { walks: [] };
}

/** Whether a new walk would get the same answer to each question that this one asked, and so go the same way. */
export function wouldRepeat(
  { asked, options: earlier }: Walk,
  programs: ProgramLookUp,
  options: ShellOptions,
) {
  const wrapperOf = (command: SimpleCommand) => programs.wrapped(command)?.by ?? options.unwrap?.(command);
  return (
    earlier.cwd === options.cwd &&
    earlier.isElsewhere === options.isElsewhere &&
    [...asked.variables].every((name) => earlier.variables?.[name] === options.variables?.[name]) &&
    asked.commands.every((command) => wrapperOf(command) === asked.wrappers.get(command))
  );
}
