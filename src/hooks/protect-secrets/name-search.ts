import { programOf } from "../../programs/registry.ts";
import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand } from "../../shell/types.ts";

const QUIET = ["-q", "-c", "-l", "--quiet", "--count", "--files-with-matches"];
const HARMLESS = [...QUIET, "-e", "-s", "-E", "-F", "-w"];
/** From the start of a line up to `=`, or in capitals as only names are. It may go on to ask if there is a value. */
const NAME = /^(\^(export )?\w+=|\^?([A-Z]+|[A-Z][A-Z\d]*(_[A-Z\d]*)+)=?)((?<==)(\$|\.[+*]?))?$|^[.=^]?$/;

/**
 * Whether a search only tells if an env file has a variable, or how many. Any other pattern, as in
 * `grep -q '^KEY=a'`, tests a guess at a value, and enough guesses spell it out.
 */
export function onlySeeksNames(command: SimpleCommand): boolean {
  if (!programOf(command)?.searches) return false;
  // Not every grep takes an option after its operands.
  const parsed = parseOptions(command.args, { valued: ["-e"] }, true);
  const given = optionValues(parsed, ["-e"]);
  const patterns = given.length > 0 ? given : parsed.operands.slice(0, 1);
  return (
    hasOption(parsed, QUIET) &&
    hasOnly(parsed, HARMLESS) &&
    command.args.every(({ known }) => known) &&
    parsed.operands.every(({ text }) => text[0] !== "-") &&
    patterns.every(({ text }) => text.split(/\\?\|/).every((choice) => NAME.test(choice)))
  );
}
