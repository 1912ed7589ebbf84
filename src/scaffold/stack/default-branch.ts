import { refsOf } from "../../core/git-files.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];
const [LOCAL, ORIGIN] = ["refs/heads/", "refs/remotes/origin/"];

/** The branch that the remote or custom marks as the default, as git knows it here; else `recorded`; else the current one. */
export function defaultBranch(dir: string, recorded?: string): string | undefined {
  const refs = refsOf(dir);
  if (!refs) return recorded;
  const remoteHead = refs.target(`${ORIGIN}HEAD`);
  const name =
    remoteHead && refs.has(remoteHead)
      ? remoteHead.slice(ORIGIN.length)
      : USUAL_NAMES.find((usual) => refs.has(LOCAL + usual) || refs.has(ORIGIN + usual));
  if (name === undefined) return recorded ?? refs.target("HEAD")?.slice(LOCAL.length);
  // Clones differ in their local branches, and that is no change of the default one.
  if (recorded === name || recorded === `origin/${name}`) return recorded;
  return refs.has(LOCAL + name) ? name : `origin/${name}`;
}
