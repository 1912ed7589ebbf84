import { IN_VENV } from "../../programs/reading/read-only.ts";
import { matchesPattern } from "../../shell/pattern.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import type { CiCommand } from "./ci.ts";
import { type Offer, RANK } from "./offers.ts";
import { unique, when } from "./toolchain.ts";

/** `./vendor/bin/pest` as `vendor/bin/pest`, and `.venv/bin/pytest` as `pytest`. */
const withUsualPath = (word: Word) =>
  word.known ? literal(word.text.replace(IN_VENV, "").replace(/^\.\/(?=.+\/)/, "")) : word;
export const isRunBy = (offer: Offer, { words }: SimpleCommand) =>
  [words, words.map(withUsualPath)].some((spelled) =>
    offer.allow.some((pattern) => matchesPattern(pattern, spelled)),
  );

/** The words, and options with their values, that an offer takes over from CI's runs of it. */
function adoptedFrom({ adopts, adoptsIfAlways, wholeIfHas }: Offer, runs: CiCommand[]): string[] {
  const whole = runs.filter(({ command }) => command.args.some(({ text }) => wholeIfHas?.test(text)));
  const parts = (whole.length > 0 ? whole : runs).map(({ command }) =>
    command.args.flatMap(({ known, text }, at) => {
      const next = command.args[at + 1];
      return known ? [text.replace(/^\.\//, ""), ...when(next?.known, `${text} ${next?.text}`)] : [];
    }),
  );
  const [first = []] = [...parts.filter((each) => each.some((part) => /\bunit/i.test(part))), ...parts];
  const isAlways = (part: string) => adoptsIfAlways?.test(part) && parts.every((each) => each.includes(part));
  return unique(first.filter((part) => adopts?.test(part) || isAlways(part)));
}

const knownWords = ({ command }: CiCommand) => command.words.map(({ known, text }) => (known ? text : ""));

function respelled(offer: Offer, ci: CiCommand[]): Offer {
  const run = offer.asInCi?.(ci.map(knownWords));
  if (!run) return offer;
  return { ...offer, run, allow: unique([...offer.allow, ...run.split(" && ").map((part) => `${part} *`)]) };
}

/** The offer as these commands spell it, and the first of them that runs it. */
export function spelledAs(usual: Offer, ci: CiCommand[]): [Offer, CiCommand?] {
  const here = ci.filter(({ folder }) => folder === usual.folder.path);
  const offer = respelled(usual, here);
  const runs = here.filter((each) => isRunBy(offer, each.command) || offer.asInCi?.([knownWords(each)]));
  if (!runs[0]) return [offer];
  const adopted = adoptedFrom(offer, runs);
  const start = offer.run
    .split(" ")
    .filter((word) => adopted.length === 0 || !offer.adoptsIfAlways?.test(word));
  const run = [...start, ...adopted].join(" ");
  const allow = unique([...offer.allow, ...when(adopted.length > 0, `${run} *`)]);
  return [{ ...offer, run, allow }, runs[0]];
}

/** The offer as CI bears it out. */
export function confirmed(usual: Offer, ci: CiCommand[]): Offer {
  const [offer, first] = spelledAs(usual, ci);
  if (!first) return offer;
  // CI runs scripts for all kinds of work, and that makes none of them the one for a job.
  const isUsual = !offer.script && offer.rank >= RANK.inBin && (offer.job === "test" || !offer.isSpare);
  const lifted = offer.isSpare ? RANK.spareInCi : RANK.inCi;
  return {
    ...offer,
    isInCi: true,
    source: `${offer.source}, ${first.file}`,
    rank: isUsual ? lifted : offer.rank - Number(offer.rank < RANK.spare),
  };
}
