// The client has Claude keep plans and memory with the same Write and Edit that change the project.
import { basename, dirname, join, resolve } from "node:path";
import type { Checkout } from "../../core/checkout.ts";
import { sharedGitFolder } from "../../core/git-folder.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { below, realPath } from "../../core/real-paths.ts";
import { parseObject } from "../runtime/json.ts";
import type { Call } from "../runtime/payload.ts";
import { isConfig, isInGitFolder } from "../shared/reserved.ts";

/** The client cuts a longer name here, and adds a hash. */
const LONGEST_NAME = 200;

function setting({ start, userFolder }: Checkout, key: string): string | undefined {
  const files = [".claude/settings.local.json", ".claude/settings.json"].map((file) => join(start, file));
  for (const file of [...files, join(userFolder, "settings.json")]) {
    try {
      const value = parseObject(textIfReadable(file) ?? "{}", file)[key];
      if (typeof value === "string") return value;
    } catch {
      // The client drops such a file too.
    }
  }
  return undefined;
}

/** A folder that a setting names, unless it holds much else: the project, the home, or agents. */
function chosenFolder(checkout: Checkout, path: string): string | undefined {
  const folder = realPath(path);
  const holdsMore = [checkout.root, checkout.home].some((other) => below(folder, other) !== undefined);
  const isReserved = isConfig(checkout, folder) && !/plan|memory/i.test(basename(folder));
  return holdsMore || isReserved || isInGitFolder(checkout, folder) ? undefined : folder;
}

function isPlan({ agent, payload }: Call, checkout: Checkout, path: string): boolean {
  const isPlanning = payload.permission_mode === "plan";
  if (dirname(path) === realPath(join(checkout.userFolder, "plans"))) return isPlanning || !agent;
  const chosen = isPlanning && setting(checkout, "plansDirectory");
  return Boolean(chosen) && dirname(path) === chosenFolder(checkout, resolve(checkout.start, `${chosen}`));
}

/** One memory serves a repository, its subfolders and its worktrees. */
function isSessionMemory(checkout: Checkout, path: string): boolean {
  const chosen = setting(checkout, "autoMemoryDirectory")?.replace(/^~(?=\/)/, () => checkout.home);
  const folder = chosen && chosenFolder(checkout, resolve(checkout.start, chosen));
  if (folder && below(folder, path)) return true;
  const [name = "", part] = below(realPath(join(checkout.userFolder, "projects")), path)?.split("/") ?? [];
  return (
    part === "memory" &&
    [dirname(realPath(sharedGitFolder(checkout.main))), checkout.main, checkout.start].some((project) => {
      const own = project.replace(/[^a-z\d]/gi, "-");
      return own.length > LONGEST_NAME ? name.startsWith(`${own.slice(0, LONGEST_NAME)}-`) : name === own;
    })
  );
}

/** Whether the real `path` is the caller's plan, or the memory of a plain main session. */
export function isClientNote(call: Call, checkout: Checkout, path: string): boolean {
  return (
    path.endsWith(".md") && (isPlan(call, checkout, path) || (!call.agent && isSessionMemory(checkout, path)))
  );
}
