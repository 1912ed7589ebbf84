import type { CiCommand } from "./ci.ts";
import { isRunBy, spelledAs } from "./ci-confirmed.ts";
import { type Offer, RANK } from "./offers.ts";
import { unique } from "./toolchain.ts";

/** A test offer as a guide bears it out. */
export function documented(usual: Offer, guides: CiCommand[]): Offer {
  const [offer] = usual.trustsGuides && !usual.isInCi ? spelledAs(usual, guides) : [usual];
  const told = guides.find(({ command, folder }) => folder === offer.folder.path && isRunBy(offer, command));
  if (!told || offer.job !== "test") return offer;
  const rank = offer.isContained && told.origin === "guide for agents" ? RANK.forAgents : offer.rank;
  return { ...offer, rank, isInGuide: true, source: unique([offer.source, told.file]).join(", ") };
}

const SPECIAL_SUITE =
  /e2e|integration|functional|acceptance|smoke|browser|doc|type|lint|bench|perf|fuzz|snapshot/i;

/**
 * Of test offers in order of rank, the one that a guide tells of in place of the first, which neither
 * it nor CI runs. Unless the first is only a guess, CI must run the other too.
 */
export function documentedInstead([first, ...rest]: Offer[]): Offer | undefined {
  if (!first || first.isInCi || first.isInGuide) return undefined;
  const [best, next] = rest.filter(
    ({ isInGuide, isInCi, rank, script }) =>
      isInGuide &&
      (isInCi || first.rank >= RANK.usual) &&
      !(rank > RANK.usual && SPECIAL_SUITE.test(script?.name ?? "")),
  );
  // Of several parts of the tests, none is the whole.
  return best && best.rank > RANK.usual && (best.script || best.file) && (next?.script || next?.file)
    ? undefined
    : best;
}
