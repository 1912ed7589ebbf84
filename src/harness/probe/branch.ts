import { askGit } from "../../core/ask-git.ts";
import type { Repo } from "../../inspect/repo.ts";
import { dispatch } from "../dispatch.ts";
import type { Harness } from "../harness.ts";
import type { Stopped } from "./find-stopped.ts";
import { hookNamed } from "./seeds.ts";

const ASKS_FOR_BRANCH = /show-current|symbolic-ref|abbrev-ref|\.git\/HEAD/;
const OTHER_BRANCH = "zqx";

/** The branch that is checked out, if the guard passes the command on another. */
export async function onlyOnBranch(harness: Harness, repos: Repo[], { command, agent, stop }: Stopped) {
  // A trial on another branch needs a scratch repository, which few guards are worth.
  if (!hookNamed(repos, stop.hook)?.scripts.some(({ text }) => ASKS_FOR_BRANCH.test(text))) return undefined;
  const { outcome } = await dispatch(harness, { command, agent, branch: OTHER_BRANCH });
  if (outcome === "block" || outcome === "ask") return undefined;
  return askGit(harness.setup.dir, "branch", "--show-current")?.trim() || undefined;
}
