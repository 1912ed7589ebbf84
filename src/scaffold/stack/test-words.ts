// How a test run is told by its words alone.
import type { SimpleCommand } from "../../shell/types.ts";

export const TEST_TOOL = /(^|\/)(pytest|phpunit|pest|rspec|jest|vitest)$/;
export const TEST_WORD = new RegExp(
  `(^|/)(run[_-]?)?(unit[_-]?|ci[_-]?)?tests?(\\.sh|\\.py)?$|${TEST_TOOL.source}`,
);
/** They take a path or a name, which may happen to be `test`. */
// biome-ignore format: a table
export const NO_RUNNERS = [
  "cd", "mkdir", "echo", "test", "ls", "cp", "mv", "rm", "chmod", "cat", "pushd",
  "createdb", "dropdb", "psql", "mysql", "mongosh",
];

export const textsOf = ({ words }: SimpleCommand) => words.map(({ text }) => text);
export const isPlain = ({ words }: SimpleCommand) =>
  words.every(({ known, text }) => known && !/[`*\p{C}]/u.test(text));
