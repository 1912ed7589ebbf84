import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { scratchGit } from "./scratch-git.ts";
import type { Call } from "./types.ts";

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

/**
 * Makes a case's scratch folder a repository with one commit, on `main` and on the case's branch. What it
 * borrows from the project is excluded, so that git sees the same on every checkout.
 */
export async function giveHistory(
  folder: string,
  { branch = "main", committed = {}, files = {} }: Call,
): Promise<void> {
  const entries = Object.entries(committed).map(
    ([path, text]) => `M 100644 inline ${JSON.stringify(posix.normalize(path))}\n${data(text)}`,
  );
  const commit = `commit refs/heads/main\nmark :1\ncommitter scratch <scratch> 0 +0000\n${data("Start")}${entries.join("")}`;
  const other = branch === "main" ? "" : `reset refs/heads/${branch}\nfrom :1\n`;
  await scratchGit(folder, ["init", "-q", `--initial-branch=${branch}`]);
  await scratchGit(folder, ["fast-import", "--quiet"], commit + other);
  await scratchGit(folder, ["reset", "-q"]);
  const own = new Set(Object.keys(files).map((path) => posix.normalize(path)));
  const untracked = (await scratchGit(folder, ["ls-files", "-oz"])).split("\0");
  const borrowed = untracked.filter((path) => path && !own.has(path));
  mkdirSync(join(folder, ".git/info"), { recursive: true });
  writeFileSync(
    join(folder, ".git/info/exclude"),
    borrowed.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`).join(""),
  );
}
