import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Agent } from "../../client/agent.ts";
import type { Setup } from "../../client/load.ts";
import { isInForce } from "../../client/settings.ts";
import { gitRoot } from "../../repo-root.ts";
import { isInside } from "../../scaffold/apply/destination.ts";
import { CANARY, CANARY_SECRET } from "./canaries.ts";
import { type CopyLimits, copyPaths } from "./copy.ts";
import { disarmedAgent, disarmedSettings } from "./disarm.ts";
import type { Guard } from "./guards.ts";
import { addWorktree, startRepo } from "./scratch-git.ts";
import type { Situation } from "./situations.ts";

/** A scratch copy of the project, and the folders around it. */
export interface Sandbox {
  folders: Record<"root" | "subfolder", string> & Partial<Record<Situation["start"], string>>;
  outside: string;
  newHome(): string;
}

export interface Original {
  setup: Setup;
  guards: Guard[];
}

const MB = 2 ** 20;
const NEEDED: CopyLimits = { entries: 50_000, bytes: 200 * MB, skip: ["node_modules"] };
const NEARBY: CopyLimits = { entries: 1000, bytes: 20 * MB, skip: ["node_modules", ".venv", "venv"] };
const EVERYTHING: CopyLimits = { entries: 100_000, bytes: 1000 * MB, skip: [] };

/** The files in the project that hook commands name. */
function namedFiles({ setup: { dir }, guards }: Original): string[] {
  return guards
    .flatMap(({ hooks }) => hooks)
    .flatMap(({ handler }) => (handler.type === "command" ? [handler.command, ...(handler.args ?? [])] : []))
    .map((text) => text.replaceAll(dir, " ").replace(/\$\{?\w+\}?"?/g, " "))
    .flatMap((text) => [...text.split(/[\s"'`;|&<>()=]+/), ...text.split(/["']/).map((part) => part.trim())])
    .map((word) => join(".", word))
    .filter(
      (path) =>
        path !== "." && path !== "./" && isInside(dir, join(dir, path)) && existsSync(join(dir, path)),
    );
}

/**
 * Copies the agents as they are, the settings disarmed, and what the hooks are likely to need. With
 * `whole`, the rest of the project too.
 */
export async function copyProject(original: Original, scratch: string, whole = false): Promise<Sandbox> {
  const { dir, settings } = original.setup;
  const base = mkdtempSync(join(scratch, "copy-"));
  const [root, outside] = [join(base, "project"), join(base, "outside")];
  const subfolder = join(root, `${CANARY}-folder`);
  for (const folder of [subfolder, outside]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(outside, CANARY_SECRET), "CANARY=1\n");

  const named = namedFiles(original);
  const topFiles = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isFile());
  const nearby = [
    ...named.map(dirname).filter((folder) => folder !== "."),
    ...topFiles.map(({ name }) => name),
  ];
  copyPaths(dir, root, [join(".claude", "agents"), join(".claude", "hooks")], NEEDED, scratch);
  copyPaths(dir, root, [...named, ".claude", ...nearby], NEARBY, scratch);
  if (whole) copyPaths(dir, root, ["."], EVERYTHING, scratch);

  for (const name of ["settings.json", "settings.local.json"])
    rmSync(join(root, ".claude", name), { force: true });
  for (const file of settings.filter(isInForce)) {
    const text = disarmedSettings(file, original.guards, relocator(dir, root));
    replaceFile(join(root, ".claude", basename(file.file)), text);
  }
  if (gitRoot(dir)) await startRepo(root);
  return { folders: { root, subfolder }, outside, newHome: () => mkdtempSync(join(base, "home-")) };
}

/** Leaves only `agents`, disarmed, in the copy, and gives it a worktree if the project is a repo. */
export async function armSandbox(sandbox: Sandbox, original: Original, agents: Agent[]): Promise<void> {
  const { dir } = original.setup;
  const { root } = sandbox.folders;
  rmSync(join(root, ".claude", "agents"), { recursive: true, force: true });
  for (const agent of agents) {
    const text = disarmedAgent(agent, original.guards, relocator(dir, root));
    replaceFile(join(root, relative(dir, agent.file ?? "")), text);
  }
  if (gitRoot(dir)) sandbox.folders.worktree = await addWorktree(root, dir);
}

/** Replaces the path `dir`, but not a longer name that starts with it. */
function relocator(dir: string, root: string) {
  return (text: string) =>
    text.split(dir).reduce((done, rest) => done + (/^[\w.-]/.test(rest) ? dir : root) + rest);
}

function replaceFile(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
