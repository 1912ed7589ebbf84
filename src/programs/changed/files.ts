import { basename, join, resolve } from "node:path";
import { concatMap } from "../../core/concat-map.ts";
import { filesBelow } from "../../core/files-below.ts";
import { isNullDevice, resolveTyped } from "../../core/path-spelling.ts";
import { ancestors, below, kindAt, realName, realPath, resolved } from "../../core/real-paths.ts";
import { hasOption } from "../../shell/options.ts";
import { isFolder } from "../../shell/simple-command.ts";
import type { Redirect, SimpleCommand } from "../../shell/types.ts";
import { type CanonicalCommand, onlyExplains } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { readFind } from "../entries/find/arguments.ts";
import { inlineCode } from "../inline-code.ts";
import { type Change, changesByEntry } from "../paths/changes.ts";
import { patternsOf } from "../paths/patterns.ts";
import { targetsOf, targetsOfPatterns } from "../paths/targets.ts";
import { SOME_FILE, UNTOLD } from "../paths/wildcards.ts";
import { programOf } from "../registry.ts";
import { gitFolders } from "../repository/place.ts";
import { filesChangedInCode } from "./code.ts";
import type { FileChange } from "./file-change.ts";
import { filesFormatted } from "./formatters.ts";
import { changedByGit } from "./git.ts";
import { foundBy, listingsIn } from "./listed.ts";
import { patchedFiles } from "./patches.ts";
import { textWrittenBy } from "./text.ts";

/** The changes of one line so far, and what later commands of it will find. */
interface Progress {
  line: CommandLine;
  changes: FileChange[];
  byPath: Map<string, FileChange[]>;
  folders: Set<string>;
  links: Map<string, string>;
}

const EVERY_FILE = () => true;

/** Shell tools edit by hand. A program that we do not know, or that runs a script, is taken for a generator. */
function isByHand(command: SimpleCommand | undefined): boolean {
  const program = command && programOf(command);
  if (!command || inlineCode(command).trim()) return true;
  if (!program || program.language || program.whenAllowed?.options) return false;
  return Boolean(program.reads ?? program.changes);
}

function add({ changes, byPath, links }: Progress, path: string, how: Partial<FileChange>): void {
  const { command, deletes = false, text, below: picks } = how;
  const written = resolved(path);
  // To delete a link leaves what it points to alone.
  const real = deletes && !path.endsWith("/") ? realName(path) : realPath(path);
  const linked = concatMap(links.size > 0 ? ancestors(written) : [], (link) => {
    const target = links.get(link);
    return target === undefined || (deletes && link === written)
      ? []
      : [join(target, below(link, written) ?? "")];
  });
  const change: FileChange = {
    paths: [...new Set([written, real, ...linked])],
    command,
    deletes,
    reformats: how.reformats,
    isByHand: how.isByHand ?? isByHand(command),
    text: text ?? (() => ({ before: "", after: command && !deletes ? textWrittenBy(command) : "" })),
    below: picks && kindAt(real) === "folder" ? picks : undefined,
  };
  changes.push(change);
  for (const each of change.paths) if (!byPath.get(each)?.push(change)) byPath.set(each, [change]);
}

/** Gives what the line has written to the path by now. Few rules ask, so it is put together only then. */
function textSoFar({ byPath }: Progress, path: string): (() => string) | undefined {
  const written = byPath.get(resolved(path));
  if (!written) return undefined;
  const { length } = written;
  let whole: string | undefined;
  return () =>
    (whole ??= written
      .slice(0, length)
      .map(({ text }) => text().after)
      .join("\n"));
}

function pathsOf(patterns: string[], command: SimpleCommand, line: CommandLine): string[] {
  return concatMap(patterns.filter(Boolean), (pattern) => {
    const targets = targetsOfPatterns([pattern], line, { cwd: command.cwd, command });
    const matches = targets.filter(({ isMatch }) => isMatch);
    return (matches.length > 0 ? matches : targets).map(({ path }) => path);
  });
}

function addCopies(progress: Progress, canonical: CanonicalCommand, target: string, change: Change): void {
  const { source: command, program } = canonical;
  const sources = pathsOf(change.sources ?? [], command, progress.line);
  const isInto =
    (isFolder(target) ||
      target.endsWith("/") ||
      sources.length > 1 ||
      progress.folders.has(resolve(target))) &&
    !hasOption(canonical, ["-T", "--no-target-directory"]);
  for (const source of sources) {
    const spills = /\/\.$/.test(source) || (program === "rsync" && source.endsWith("/"));
    const landing = isInto && !spills ? join(target, basename(source)) : target;
    const carried = textSoFar(progress, source);
    const text = () => ({ before: "", after: carried?.() ?? "" });
    if (change.effect === "delete-tree")
      add(progress, landing, { command, deletes: true, below: EVERY_FILE });
    if (program === "ln" || !isFolder(source)) add(progress, landing, { command, text });
    else
      for (const file of filesBelow(resolve(source)))
        add(progress, join(landing, below(resolve(source), file) ?? ""), { command, text });
    if (program === "ln") progress.links.set(resolve(landing), realPath(source));
  }
}

function addChange(progress: Progress, canonical: CanonicalCommand, change: Change): void {
  const { line, folders } = progress;
  const { source: command, program } = canonical;
  const { effect, words = [] } = change;
  const deletes = effect.startsWith("delete") || effect === "move";
  const patterns = [...(change.patterns ?? [])];
  // Formatting whatever a glob or a listing gives is no edit of one file.
  const byTool = change.reformats && words.some(({ known }) => !known) ? { isByHand: false } : {};
  for (const word of words) {
    const listings = listingsIn(word, command, line);
    for (const { root, picks } of listings ?? [])
      addListing(progress, root, { command, deletes, below: picks, ...byTool });
    if (!listings) patterns.push(...patternsOf(word, line, command));
  }
  // `rm db/migrations/$name` takes some file that is there.
  const takesExisting = deletes || ["sed", "perl"].includes(program);
  const widened = patterns.map((pattern) =>
    takesExisting && /^[^\uFFFD]*\w\/[^/]*$/.test(pattern) ? pattern.replaceAll(UNTOLD, "*") : pattern,
  );
  for (const path of pathsOf(widened, command, line)) {
    if (program === "mkdir") folders.add(resolve(path));
    if (change.sources) addCopies(progress, canonical, path, change);
    else if (deletes || effect === "alter-tree") add(progress, path, { command, deletes, below: EVERY_FILE });
    else if (!isFolder(path)) add(progress, path, { command, ...byTool });
    // What a formatter or an archive does inside a folder cannot be told.
    else if (program !== "mkdir")
      add(progress, join(path, SOME_FILE), { command, reformats: change.reformats });
  }
}

function addListing(progress: Progress, root: string, how: Partial<FileChange>): void {
  if (isFolder(root) || !how.below || how.below(root)) add(progress, root, how);
}

function addCommand(progress: Progress, canonical: CanonicalCommand): void {
  const { line } = progress;
  const { source: command, program } = canonical;
  if (onlyExplains(canonical) && hasOption(canonical, ["--help"])) return;
  for (const { path, before, after } of patchedFiles(canonical, line, (file) =>
    textSoFar(progress, file)?.(),
  )) {
    for (const folder of gitFolders(program === "git" ? canonical : { ...canonical, leading: [] }, line))
      add(progress, resolveTyped(folder, path), { command, isByHand: true, text: () => ({ before, after }) });
  }
  const byGit = changedByGit(canonical, line);
  for (const { root, picks, ...how } of byGit ?? [])
    addListing(progress, root, { command, ...how, below: picks });
  if (program === "find" && readFind(command).deletes) {
    for (const { root, picks } of foundBy(command, line))
      addListing(progress, root, { command, deletes: true, below: picks });
  } else if (!byGit) {
    const changes = changesByEntry(command, line);
    for (const change of changes.concat(filesChangedInCode(command), filesFormatted(canonical)))
      if (!change.isImplied) addChange(progress, canonical, change);
  }
}

function addRedirect(progress: Progress, { mode, path, cwd }: Redirect, command?: SimpleCommand): void {
  const { line } = progress;
  if (mode === "read" || path.text.startsWith("/dev/") || isNullDevice(path.text)) return;
  // What goes to the redirect of a group or a loop is what its commands print.
  const writers = () => line.commands.filter(({ redirects }) => redirects.length === 0);
  const text = () => ({
    before: "",
    after: writers()
      .map((writer) => textWrittenBy(writer))
      .join("\n"),
  });
  for (const target of targetsOf(path, line, { cwd, command }))
    add(progress, target.path, command ? { command } : { text });
}

/** The files that a command line may change, as far as its arguments and redirects tell. */
export function changedFiles(line: CommandLine, commands: CanonicalCommand[]): FileChange[] {
  const progress: Progress = { line, changes: [], byPath: new Map(), folders: new Set(), links: new Map() };
  const open = new Set(line.redirects);
  for (const canonical of commands) {
    for (const redirect of canonical.source.redirects)
      if (open.delete(redirect)) addRedirect(progress, redirect, canonical.source);
    addCommand(progress, canonical);
  }
  for (const redirect of open) addRedirect(progress, redirect);
  return progress.changes;
}
