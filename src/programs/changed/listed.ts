import { basename, relative } from "node:path";
import { matchesGlob } from "../../core/globs.ts";
import { resolveTyped } from "../../core/path-spelling.ts";
import { pathFrom } from "../../core/paths.ts";
import { realPath } from "../../core/real-paths.ts";
import { fitsWildcard } from "../../core/wildcard.ts";
import { hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal, solePart } from "../../shell/word.ts";
import type { CommandLine } from "../command-line.ts";
import { readFind } from "../entries/find/arguments.ts";
import { findBefore } from "../paths/patterns.ts";
import { findsLineIn, isAmong, textOf } from "../paths/search.ts";
import { readSearch } from "../paths/search-command.ts";
import { targetsOf } from "../paths/targets.ts";
import { SOME_FILE } from "../paths/wildcards.ts";
import { bareName, programOf } from "../registry.ts";

/** Files that a search picks below a folder. */
export interface Listing {
  root: string;
  picks(file: string): boolean;
}

const FILTERS = ["sort", "uniq", "head", "tail", "tr"];

function under(roots: Word[], lister: SimpleCommand, line: CommandLine, picks: Listing["picks"]): Listing[] {
  return roots
    .flatMap((word) => targetsOf(word, line, { cwd: lister.cwd, command: lister }))
    .map(({ path }) => ({ root: realPath(path), picks }));
}

/** A file goes with a folder that is picked, so each name on its path counts. */
export function foundBy(find: SimpleCommand, line: CommandLine): Listing[] {
  const { roots, names } = readFind(find);
  const texts = find.args.map(({ text, glob }) => glob ?? text);
  const pruned = texts.lastIndexOf("-prune");
  const leftOut = texts.filter(
    (_, at) =>
      /^-i?(name|path)$/.test(texts[at - 1] ?? "") && (at < pruned || /^(!|-not)$/.test(texts[at - 2] ?? "")),
  );
  const maxDepth = Number(texts.includes("-maxdepth") ? texts[texts.indexOf("-maxdepth") + 1] : Infinity);
  const cwd = find.cwd ?? line.checkout.cwd;
  const fits = (file: string, root: string) => (test: string) => {
    const path = pathFrom(cwd, file);
    if (!test.includes("/"))
      return [basename(root), ...relative(root, file).split(/[\\/]/)].some((name) => matchesGlob(test, name));
    return [test, `${test}/*`, `*/${test}`].some((form) =>
      [path, `./${path}`].some((each) => fitsWildcard(form, each)),
    );
  };
  const tests = names.filter((name) => name !== SOME_FILE);
  // Each test narrows the search, unless there is a choice or it comes after the action.
  const areAllNeeded = !/ (-or?|,|-i\w+) | -(delete|exec|ok|print).* -(name|path|wholename) /s.test(
    ` ${texts.join(" ")} `,
  );
  return under(roots, find, line, () => true).map(({ root }) => ({
    root,
    picks: (file) =>
      !(relative(root, file).split(/[\\/]/).length > maxDepth) &&
      tests[tests[0] && areAllNeeded ? "every" : "some"](fits(file, root)) &&
      !leftOut.some(fits(file, root)),
  }));
}

function foundByFd(fd: SimpleCommand, line: CommandLine): Listing[] {
  const parsed = parseOptions(fd.args, programOf(fd)?.reads);
  const [pattern, ...roots] = parsed.operands;
  const endings = optionValues(parsed, ["-e", "--extension"]).map(({ text }) => text.toLowerCase());
  const left = optionValues(parsed, ["-E", "--exclude"]).map(({ text }) => text);
  const isByName = pattern?.known && !hasOption(parsed, ["-p", "--full-path", "-F", "--fixed-strings"]);
  const fits = (name: string) =>
    hasOption(parsed, ["-g", "--glob"])
      ? matchesGlob(pattern?.text.toLowerCase() ?? "*", name)
      : findsLineIn(name, { patterns: [pattern?.text], ignoresCase: true });
  return under(roots[0] ? roots : [literal(".")], fd, line, (file) => {
    const names = relative(fd.cwd ?? line.checkout.cwd, file).split(/[\\/]/);
    const isPicked = (name: string) =>
      (!endings[0] || endings.some((ending) => name.endsWith(ending))) && (!isByName || fits(name));
    return names.some((name) => isPicked(name.toLowerCase())) && !names.some((name) => isAmong(left, name));
  });
}

function searchedBy(grep: SimpleCommand, line: CommandLine): Listing[] {
  const { files, search } = readSearch(grep);
  const cwd = grep.cwd ?? line.checkout.cwd;
  return under(files, grep, line, (file) => {
    const names = relative(cwd, file).split(/[\\/]/);
    if (
      names.some((name) =>
        isAmong(
          search.exclude.map((glob) => glob.replace(/\/\*+$/, "")),
          name,
        ),
      )
    )
      return false;
    if (search.skipsHidden && names.some((name) => /^\.[^.]/.test(name))) return false;
    if (search.include.length > 0 && !isAmong(search.include, basename(file))) return false;
    return search.patterns.length === 0 || findsLineIn(textOf(file) ?? "", search);
  });
}

/** As git reads a path: a folder is all that is in it, and `*` crosses folders. */
export function fitsPathspec(spec: string, folder: string, file: string): boolean {
  const path = pathFrom(folder, file);
  const pattern = pathFrom(folder, resolveTyped(folder, spec));
  return !pattern || fitsWildcard(pattern, path) || fitsWildcard(`${pattern}/*`, path);
}

function listedBy(lister: SimpleCommand, line: CommandLine): Listing[] | undefined {
  const { stdin, args, cwd = line.checkout.cwd } = lister;
  const name = bareName(lister);
  if (name === "find") return foundBy(lister, line);
  if (programOf(lister)?.names[0] === "fd") return foundByFd(lister, line);
  if (stdin.kind === "pipe" && stdin.from && FILTERS.includes(name)) return listedBy(stdin.from, line);
  if (programOf(lister)?.searches) return stdin.kind === "none" ? searchedBy(lister, line) : undefined;
  if (name !== "git") return undefined;
  if (args[0]?.text === "grep")
    return searchedBy(withWords(lister, [literal("grep"), literal("-r"), ...args.slice(1)]), line);
  const { options, operands } = parseOptions(args);
  if (operands[0]?.text !== "ls-files" || options.some((option) => option.name !== "-z")) return undefined;
  const specs = operands.slice(1).map(({ text, glob }) => glob ?? text);
  const left = specs.flatMap((spec) => /^:[!^](.*)/.exec(spec)?.[1] ?? []);
  const taken = specs.filter((spec) => spec[0] !== ":");
  return under([literal(".")], lister, line, (file) => {
    const fits = (spec: string) => fitsPathspec(spec, cwd, file);
    return (taken.length === 0 || taken.some(fits)) && !left.some(fits);
  });
}

/** The files behind a word that a search fills, as in `$(grep -rl old .)` or `find -exec`; undefined for any other. */
export function listingsIn(word: Word, user: SimpleCommand, line: CommandLine): Listing[] | undefined {
  const part = solePart(word);
  if (part?.kind === "derived") {
    const listings = part.values.flatMap((value) => listingsIn(value, user, line) ?? []);
    return listings.length > 0 ? listings : undefined;
  }
  const lister = part?.kind === "found" ? findBefore(user, line) : part?.kind === "output" && part.writers[0];
  return lister ? listedBy(lister, line) : undefined;
}
