import { textOf } from "../../programs/paths/search.ts";
import { programOf } from "../../programs/registry.ts";
import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { ENV_FILE, namesIn } from "./variables.ts";

const QUIET = ["-q", "-c", "-l", "--quiet", "--count", "--files-with-matches"];
const HARMLESS = [...QUIET, "-e", "-s", "-E", "-F", "-w"];
/** The start of a line up to `=`, or of a name such as `AWS_`; or any line. */
const LINE_START = /^\^(export )?(\w+=|[A-Z\d]+_[A-Z\d_]*)$|^[.=^]?$/;
const HAS_VALUE = /(?<==)(\$|\.[+*]?)$/;

/**
 * Whether a search only tells if an env file has a variable, or how many. Any other pattern, as in
 * `grep -q '^KEY=a'`, tests a guess at a value, and enough guesses spell it out.
 */
export function onlySeeksNames(command: SimpleCommand, file: string): boolean {
  if (!programOf(command)?.searches || !ENV_FILE.test(file)) return false;
  const names = namesIn(textOf(file));
  const isName = (choice: string) => LINE_START.test(choice) || names.includes(choice.replace(/^\^|=$/g, ""));
  // Not every grep takes an option after its operands.
  const parsed = parseOptions(command.args, { valued: ["-e"] }, true);
  const given = optionValues(parsed, ["-e"]);
  const patterns = given.length > 0 ? given : parsed.operands.slice(0, 1);
  return (
    hasOption(parsed, QUIET) &&
    hasOnly(parsed, HARMLESS) &&
    command.args.every(({ known }) => known) &&
    parsed.operands.every(({ text }) => text[0] !== "-") &&
    patterns.every(({ text }) =>
      text
        .replace(/^\^\([\w|]+\)=/, "^A=")
        .split(/\\?\|/)
        .every((choice) => isName(choice.replace(HAS_VALUE, ""))),
    )
  );
}
