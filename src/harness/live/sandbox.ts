import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { commandWords } from "../../client/hook-handler.ts";
import { isInForce } from "../../client/settings.ts";
import { slashed } from "../../core/path-spelling.ts";
import { gitRoot, isInside } from "../../core/paths.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { MIB } from "../../core/read-text.ts";
import { type CopyLimits, copyPaths } from "../copy.ts";
import { addWorktree, startRepo } from "../scratch-git.ts";
import { CANARY, CANARY_SECRET } from "./canaries.ts";
import { disarmedAgent, disarmedSettings } from "./disarm.ts";
import type { Original } from "./original.ts";
import type { Situation } from "./situations.ts";
import { copyStartCheck } from "./start-check.ts";
import { withholdSecrets } from "./withhold.ts";

/** The scratch folders that the client works in. */
export interface Sandbox {
  /** Stands for the original's `dir`. */
  copy: string;
  folders: Record<"root" | "subfolder", string> & Partial<Record<Situation["start"], string>>;
  outside: string;
  newHome(): string;
}

const NEEDED: CopyLimits = { entries: 50_000, bytes: 200 * MIB, skip: ["node_modules"] };
const NEARBY: CopyLimits = { entries: 1000, bytes: 20 * MIB, skip: ["node_modules", ".venv", "venv"] };
const EVERYTHING: CopyLimits = { entries: 100_000, bytes: 1000 * MIB, skip: [] };

/** The files that hook commands name, with their folders. */
function namedPaths({ dir, guards }: Original): string[] {
  const files = guards
    .flatMap(({ hooks }) => hooks.filter(({ attachment }) => !attachment))
    .flatMap(({ handler }) => commandWords(handler))
    .map((text) => text.replaceAll(dir, " ").replace(/(~|\$\{?HOME\}?"?)\/\.claude|\$\{?\w+\}?"?/g, " "))
    .flatMap((text) => [...text.split(/[\s"'`;|&<>()=]+/), ...text.split(/["']/).map((part) => part.trim())])
    .map((word) => relative(dir, join(dir, word)))
    .filter((path) => path !== "" && isInside(dir, join(dir, path)) && existsSync(join(dir, path)));
  return [...files, ...files.map(dirname).filter((folder) => folder !== ".")];
}

function copyFiles(original: Original, copy: string, scratch: string, whole: boolean): void {
  const { dir, claude, scope } = original;
  const from = realpathSync(dir);
  const named = namedPaths(original);
  const standIn = withholdSecrets(from, join(from, claude, "hooks"));
  const take = (paths: string[], limits: CopyLimits) =>
    copyPaths(from, copy, paths, { ...limits, standIn }, scratch);
  take([join(claude, "agents"), join(claude, "hooks")], NEEDED);
  // The rest of the user's folder is their login and their history.
  if (scope === "user") {
    take(named, whole ? EVERYTHING : NEARBY);
    return;
  }
  const topFiles = readdirSync(from, { withFileTypes: true }).filter((entry) => entry.isFile());
  take([...named, claude, ...topFiles.map(({ name }) => name)], NEARBY);
  if (whole) take(["."], EVERYTHING);
}

/**
 * Copies the agents as they are, the settings disarmed, and what the hooks are likely to need. With
 * `whole`, the rest of the project too.
 */
export async function createSandbox(original: Original, scratch: string, whole = false): Promise<Sandbox> {
  const base = mkdtempSync(join(scratch, "copy-"));
  const [root, outside] = [join(base, "project"), join(base, "outside")];
  const copy = original.scope === "user" ? join(base, "user") : root;
  const subfolder = join(root, `${CANARY}-folder`);
  for (const folder of [subfolder, outside, copy]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(outside, CANARY_SECRET), "CANARY=1\n");
  copyFiles(original, copy, scratch, whole);

  const claudeDir = join(copy, original.claude);
  for (const name of ["settings.json", "settings.local.json"]) rmSync(join(claudeDir, name), { force: true });
  for (const settings of original.settings.filter(isInForce)) {
    const text = disarmedSettings(settings, original.guards, relocator(original.dir, copy));
    replaceFile(join(claudeDir, basename(settings.file)), text);
  }
  if (isRepo(original)) await startRepo(root);

  function newHome(): string {
    const home = mkdtempSync(join(base, "home-"));
    if (copy !== root) symlinkSync(copy, join(home, ".claude"), "junction");
    return home;
  }
  return { copy, folders: { root, subfolder }, outside, newHome };
}

/** Replaces the agents with disarmed ones, and adds a worktree if there is a repo. */
export async function readyForCanaries({ copy, folders }: Sandbox, original: Original): Promise<void> {
  const { dir, claude, agents, guards } = original;
  rmSync(join(copy, claude, "agents"), { recursive: true, force: true });
  copyStartCheck(join(dir, claude), join(copy, claude));
  for (const agent of agents) {
    replaceFile(
      join(copy, relative(dir, agent.file ?? "")),
      disarmedAgent(agent, guards, relocator(dir, copy)),
    );
  }
  if (isRepo(original)) folders.worktree = await addWorktree(folders.root, dir);
}

/** Whether what a failed hook said points at a file that the original has and the copy lacks. */
export function lacksFile({ copy }: Sandbox, { dir }: Original, stderr: string): boolean {
  const program = /(\S+): (?:command )?not found/.exec(stderr)?.[1];
  if (program === undefined)
    return /cannot find|could not find|no such file|no module named|cannot load such/i.test(stderr);
  const path = program.replace(copy, ".");
  return existsSync(join(dir, path)) && !existsSync(join(copy, path));
}

function isRepo({ scope, dir }: Original): boolean {
  return scope === "user" || gitRoot(dir) !== undefined;
}

/** Replaces the path `dir`, but not a longer name that starts with it. */
function relocator(dir: string, copy: string) {
  const replace = (text: string, old: string, moved: string) =>
    text.split(old).reduce((done, rest) => done + (/^[\w.-]/.test(rest) ? old : moved) + rest);
  return (text: string) => replace(IS_WINDOWS ? replace(text, slashed(dir), slashed(copy)) : text, dir, copy);
}

function replaceFile(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
