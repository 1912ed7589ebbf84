import { runGit } from "../../core/ask-git.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];
const ORIGIN = "refs/remotes/origin/";

const git = (dir: string, ...args: string[]) => runGit(dir, args).stdout.trim();

/** The branch that the remote or custom marks as the default, as git knows it here; else `recorded`; else the current one. */
export function defaultBranch(dir: string, recorded?: string): string | undefined {
  const candidates = USUAL_NAMES.flatMap((name) => [`refs/heads/${name}`, ORIGIN + name]);
  const refs = git(dir, "for-each-ref", "--format=%(refname) %(symref)", `${ORIGIN}HEAD`, ...candidates)
    .split("\n")
    .map((line) => line.trim().split(" "));
  const remoteHead = refs.find(([ref]) => ref === `${ORIGIN}HEAD`)?.[1]?.slice(ORIGIN.length);
  const usual = candidates.find((candidate) => refs.some(([ref]) => ref === candidate));
  const name = remoteHead ?? usual?.split("/").pop();
  if (name === undefined) return recorded ?? (git(dir, "branch", "--show-current") || undefined);
  // Clones differ in their local branches, and that is no change of the default one.
  if (recorded === name || recorded === `origin/${name}`) return recorded;
  const local = `refs/heads/${name}`;
  const isLocal = candidates.includes(local)
    ? refs.some(([ref]) => ref === local)
    : git(dir, "for-each-ref", local) !== "";
  return isLocal ? name : `origin/${name}`;
}
