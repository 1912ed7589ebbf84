import { parse } from "node:path";
import picomatch from "picomatch";
import type { Checkout } from "./checkout.ts";
import { below, fold } from "./real-paths.ts";
import { quote, Refusal } from "./refusal.ts";
import { rememberedByText } from "./remembered.ts";

const MAX_LENGTH = 4096;
const MAX_STEPS = 100_000_000;
const OPTIONS = {
  dot: true,
  windows: false,
  strictSlashes: true,
  fastpaths: false,
  literalBrackets: false,
  flags: "s",
};

const asText = (text: string) =>
  text.replace(/[!-.:-@[-^{-~]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);

/** Picomatch reads more than `*`, `**`, `?`, `[a-z]` and `{a,b}`. To us the rest is text, as in `app/(auth)`. */
function forPicomatch(glob: string): string {
  return glob.replace(
    /\\(.)|\[([^\]/]+)\]|(?<=[{,])\*\*\/|(?<![^/{,])\*\*(?![^/,}])|(\*+)|\{(?![^,]*,.*\})|[^\w/?{,}]/gs,
    (token, escaped, set, stars) => {
      if (set) {
        // Brackets also match themselves, so that `app/[post-id]` can be written as it is named.
        const members = set.replace(/^[!^]|(.)-(.)|./gs, (one: string, low = "", high = "", at = 0) =>
          at === 0 && /^[!^]$/.test(one)
            ? "^"
            : low && low <= high
              ? `${asText(low)}-${asText(high)}`
              : asText(one),
        );
        return `{[${members}],${asText(token)}}`;
      }
      if (stars) return "*";
      // Inside braces, picomatch wants a folder for `**` to match.
      return token === "**/" ? "{,**/}" : token === "**" ? token : asText(escaped ?? token);
    },
  );
}

/** At most how often matching starts over: each star multiplies that by the places where it could end. */
function attempts(pattern: string, path: string): number {
  let count = 1;
  const braces: { before: number; sum: number }[] = [];
  for (const [token, code, letter] of pattern.matchAll(
    /[{,}]|\*\/(?<!\*\*\/)|\*+(?!\**$)(?=\\x(..)|([\w/])|)/g,
  )) {
    const brace = braces.at(-1);
    if (token === "{") braces.push({ before: count, sum: 0 });
    else if (token === "}") count += braces.pop()?.sum ?? 0;
    else if (token === "," && brace) [brace.sum, count] = [brace.sum + count, brace.before];
    else if (token.endsWith("*"))
      count *= path.split(code ? String.fromCharCode(Number.parseInt(code, 16)) : (letter ?? "")).length;
  }
  return count;
}

const compiled = rememberedByText((glob) => {
  const pattern = forPicomatch(glob.normalize());
  const [stars, commas] = [/\*+/, ","].map((mark) => pattern.split(mark).length - 1) as [number, number];
  // Up to this length, a path is quick even if each star could end anywhere.
  const quickLength = (MAX_STEPS / 2 ** commas) ** (1 / (stars + 1)) - 1;
  return { pattern, quickLength, form: picomatch.makeRe(pattern, OPTIONS) };
});

/**
 * Whether the glob matches the whole path. An accent is the same whether it is stored with its letter or
 * after it, as macOS may. Throws a Refusal where matching could take long enough to time a guard out.
 */
export function matchesGlob(glob: string, path: string | undefined): boolean {
  if (!glob || !path) return false;
  const tooSlow = () =>
    new Refusal(
      `matching ${quote(glob)} against ${quote(path)} would take too long; use fewer wildcards or a shorter path`,
    );
  if (glob.length > MAX_LENGTH) throw tooSlow();
  const { pattern, quickLength, form } = compiled(glob);
  const subject = path.normalize();
  if (subject.length > quickLength && attempts(pattern, subject) * subject.length > MAX_STEPS)
    throw tooSlow();
  return form.test(subject);
}

type Anchors = Pick<Checkout, "root" | "home">;

/** As in the client's permission rules: `//` starts at the file system's root and `~/` at the home. */
function anchor(glob: string, checkout: Anchors): [folder: string, rest: string] {
  if (glob.startsWith("//")) return [parse(checkout.root).root, glob.slice(2)];
  if (glob.startsWith("~/")) return [checkout.home, glob.slice(2)];
  return [checkout.root, glob.replace(/^\.?\//, "")];
}

/** The narrow reading, for a list that lets through: from the root, and in the case given. */
export function firstGranting(globs: string[], checkout: Anchors, path: string): string | undefined {
  return globs.find((glob) => {
    const [folder, rest] = anchor(glob, checkout);
    const namesFolder = /(^|\/)[^/*?]*$/.test(rest);
    const subject = below(folder, path);
    return (
      matchesGlob(rest, subject) ||
      (namesFolder && matchesGlob(`${rest.replace(/(?<=[^/])$/, "/")}**`, subject))
    );
  });
}

const coveringForms = rememberedByText((glob) => {
  const [, rest] = anchor(glob, { root: "", home: "" });
  const name = rest.replace(/\/$/, "").toLowerCase() || "**";
  const pattern = /\/./.test(glob) ? name : `**/${name}`;
  return [pattern, `${pattern}/**`];
});
const foldedFolder = rememberedByText(fold);

/** The wide reading, as in .gitignore: a bare name at any depth, all that is below it, in any case. */
export function firstCovering(globs: string[], checkout: Anchors, path: string): string | undefined {
  const folded = globs.length > 0 ? fold(path) : "";
  return globs.find((glob) => {
    const subject = below(foldedFolder(anchor(glob, checkout)[0]), folded);
    return coveringForms(glob).some((pattern) => matchesGlob(pattern, subject));
  });
}
