import { shellQuote } from "../../core/shell-quote.ts";
import { fits, maybe } from "../../programs/forms.ts";
import { bareName } from "../../programs/registry.ts";
import { matchesPattern } from "../../shell/pattern.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { CiCommand } from "./ci.ts";
import type { Folder } from "./folder.ts";
import { type Offer, RANK } from "./offers.ts";
import { task, unique } from "./toolchain.ts";

const COMPOSE = ["docker", "docker-compose"];
const TEST_WORD =
  /(^|\/)((run[_-]?)?(unit[_-]?|ci[_-]?)?tests?(\.sh|\.py)?|pytest|phpunit|pest|rspec|jest|vitest)$/;
/** They take a path or a name, which may happen to be `test`. */
const NO_RUNNERS = [
  "cd",
  "mkdir",
  "echo",
  "test",
  "ls",
  "cp",
  "mv",
  "rm",
  "chmod",
  "cat",
  "createdb",
  "pushd",
];

const textsOf = ({ words }: SimpleCommand) => words.map(({ text }) => text);
const isPlain = ({ words }: SimpleCommand) =>
  words.every(({ known, text }) => known && !/[`*\p{C}]/u.test(text));
export const isRunBy = (offer: Offer, { words }: SimpleCommand) =>
  offer.allow.some((pattern) => matchesPattern(pattern, words));

/** The offer as CI bears it out. */
export function confirmed(offer: Offer, ci: CiCommand[]): Offer {
  const runs = ci.filter(({ command, folder }) => folder === offer.folder.path && isRunBy(offer, command));
  if (!runs[0]) return offer;
  const adopted = unique(textsOf(runs[0].command).filter((text) => offer.adopts?.test(text)));
  // CI runs scripts for all kinds of work, and that makes none of them the one for a job.
  const isUsual = !offer.script && offer.rank >= RANK.usual && (offer.job === "test" || !offer.isSpare);
  const lifted = offer.isSpare ? RANK.spareInCi : RANK.inCi;
  return {
    ...offer,
    run: [offer.run, ...adopted].join(" "),
    source: `${offer.source}, ${runs[0].file}`,
    rank: isUsual ? lifted : offer.rank - Number(offer.rank < RANK.spare),
  };
}

/** `docker compose exec web pytest`, up to the word that runs the tests, with and without a terminal. */
export function testsInContainer(command: SimpleCommand): string[] {
  const texts = textsOf(command);
  const verb = texts.findIndex((text) => text === "exec" || text === "run");
  const isCompose =
    COMPOSE.includes(bareName(command)) && texts.slice(0, 2).some((text) => text.endsWith("compose"));
  const service = texts.findIndex((text, at) => at > verb && text[0] !== "-");
  const end = texts.findIndex((text, at) => at > service && TEST_WORD.test(text));
  if (!isCompose || verb < 0 || end < 0 || !isPlain({ ...command, words: command.words.slice(0, end + 1) }))
    return [];
  const words = texts
    .slice(0, end + 1)
    .filter((text, at) => text !== "-T" || at > service)
    .map(shellQuote);
  return [words.toSpliced(verb + 1, 0, "-T").join(" "), words.join(" ")];
}

/** Test commands that only CI tells of: in a container, by a script, or by a tool that we do not know. */
export function ciOffers(root: Folder, ci: CiCommand[], known: Offer[]): Offer[] {
  return ci.flatMap(({ command, folder, file }): Offer | [] => {
    // A bare `make test` is not that of a folder below.
    const isKnown = (offer: Offer) =>
      (offer.folder === root || command.args.length > 1) && isRunBy(offer, command);
    if (folder !== "" || known.some(isKnown)) return [];
    const base = { folder: root, source: file, kind: "test" };
    const contained = testsInContainer(command);
    if (contained[0]) return { ...task("test", contained[0], ...contained), ...base, rank: RANK.isolated };
    const texts = textsOf(command);
    // Rake's default task is the tests by custom. It takes no arguments, as any would be another task.
    if (fits(texts, [maybe(["bundle", "exec"]), "rake"]))
      return { job: "test", run: texts.join(" "), allow: [texts.join(" ")], ...base, rank: RANK.most };
    const at = texts.findIndex((text) => TEST_WORD.test(text));
    if (at < 0 || at > 2 || !isPlain(command) || NO_RUNNERS.includes(bareName(command))) return [];
    // A script file, or a goal that a catch-all rule or a generated file gives.
    const isScript =
      (/\/.*\.\w+$/.test(texts[at] ?? "") && at < 2) ||
      (texts.length === 2 && texts[0] === "make" && root.has("Makefile"));
    return {
      ...task("test", texts.map(shellQuote).join(" ")),
      ...base,
      rank: isScript ? RANK.most : RANK.unknownInCi,
    };
  });
}
