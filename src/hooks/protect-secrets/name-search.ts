import { programOf } from "../../programs/registry.ts";
import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand } from "../../shell/types.ts";

export const SECRET_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|(API|ACCESS|PRIVATE)_?KEY|DATABASE_URL/i;

export const namesIn = (text = "") =>
  [...text.matchAll(/^[ \t]*(?:export +)?(\w+) *=/gm)].map(([, name = ""]) => name);

const QUIET = ["-q", "-c", "-l", "--quiet", "--count", "--files-with-matches"];
const HARMLESS = [...QUIET, "-e", "-s", "-E", "-F", "-w"];
/** The start of a line up to `=`, or of a name such as `AWS_`; or any line. */
const LINE_START = /^\^(export )?(\w+=|[A-Z\d]+_[A-Z\d_]*)$|^[.=^]?$/;
const HAS_VALUE = /(?<==)(\$|\.[+*]?)$/;

/**
 * Whether a search only tells if a variable is there, or how many. `names` are the secret ones. Any other pattern, as in
 * `grep -q '^KEY=a'`, tests a guess at a value, and enough guesses spell it out.
 */
export function onlySeeksNames(command: SimpleCommand, names: string[], isQuiet = false): boolean {
  if (!programOf(command)?.searches) return false;
  const isName = (choice: string) => {
    const [, other] = /^\^(\w+)=[\w.-]+\$?$/.exec(choice) ?? [];
    if (other) return !names.includes(other) && !SECRET_NAME.test(other);
    const sought = `_${choice.replace(/^\^|[_=]$/g, "")}_`;
    return LINE_START.test(choice) || names.some((name) => `_${name}_`.includes(sought));
  };
  // Not every grep takes an option after its operands.
  const parsed = parseOptions(command.args, { valued: ["-e"] }, true);
  const given = optionValues(parsed, ["-e"]);
  const patterns = given.length > 0 ? given : parsed.operands.slice(0, 1);
  return (
    (isQuiet || hasOption(parsed, QUIET)) &&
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
