import { expect, test } from "vitest";
import { deployGrammars } from "../../../src/programs/canonical/grammars/deploy.ts";
import { everydayGrammars } from "../../../src/programs/canonical/grammars/everyday.ts";
import { gitGrammar } from "../../../src/programs/canonical/grammars/git.ts";
import { packageGrammars } from "../../../src/programs/canonical/grammars/packages.ts";
import { canonicalName, spellingsOf } from "../../../src/programs/canonical/read.ts";
import { allPrograms } from "../../../src/programs/registry.ts";
import { commandOf, wordsBehind } from "../../../src/programs/wrapping/follow.ts";

// A rule is skipped for a command when its pattern holds no spelling of the program or of its wrappers.

const GRAMMARS = [gitGrammar(), ...packageGrammars(), ...deployGrammars(), ...everydayGrammars()];
const NAMES = [
  ...allPrograms().flatMap(({ names, aliases = [] }) => [...names, ...aliases]),
  ...GRAMMARS.flatMap(({ names, shortcuts = {} }) => [...names, ...Object.keys(shortcuts)]),
];

test("every name of a program holds one of its spellings", () => {
  const typed = NAMES.flatMap((name) => [name, `/opt/${name.toUpperCase()}.exe`, `${name}.12`, `${name}@2`]);
  const isSpelled = (name) =>
    spellingsOf(canonicalName({ name })).some((spelling) => name.toLowerCase().includes(spelling));
  expect(typed.filter((name) => !isSpelled(name))).toEqual([]);
});

test("a launcher starts only a program that its arguments name", () => {
  const verbs = ["run", "exec", "x", "dlx", "create", "init", "read", "shell", "tool run", "-m", "-c", "--"];
  const lines = NAMES.flatMap((name) => ["", ...verbs].map((verb) => `${name} ${verb} some-tool a`));
  const launched = lines.flatMap((line) => {
    const [program] = wordsBehind(commandOf(line.split(/ +/)), ["launcher", "module"]) ?? [];
    return program ? [{ line, program: program.text }] : [];
  });
  expect(launched.length).toBeGreaterThan(100);
  expect(launched.filter(({ line, program }) => !line.includes(program))).toEqual([]);
});
