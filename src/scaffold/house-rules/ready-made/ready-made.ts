import { runGit } from "../../../core/ask-git.ts";
import { filesBelow } from "../../../core/files-below.ts";
import { below } from "../../../core/real-paths.ts";
import { remembered } from "../../../core/remembered.ts";
import type { Example, Rule } from "../../../hooks/house-rules/schema.ts";
import type { Context } from "../../items/context.ts";

/** A rule that comes with the package. What it gives is a rule file like any other. */
export interface ReadyMade {
  summary: string;
  /** Why this repo would want it; nothing if it would not. */
  suits(context: Context): string | false | undefined;
  /** Undefined if the repo gives it nothing to hold. */
  fit(context: Context): Rule | undefined;
  /** What to tell the user then. */
  unfit?: [message: string, hint: string];
}

/** The project's files, from its root and in order. A user's own rules go from repo to repo, and get none. */
export const projectFiles = remembered(({ target: { scope, projectDir } }: Context): string[] => {
  if (scope === "user") return [];
  const { status, stdout } = runGit(projectDir, ["ls-files", "-z", "-co", "--exclude-standard"]);
  const files =
    status === 0
      ? stdout.split("\0")
      : [...filesBelow(projectDir)].map((file) => below(projectDir, file) ?? "");
  return files.filter((file) => file && !/(^|\/)(\.claude|node_modules|vendor|\.?venv)\//.test(file)).sort();
});

export const writing = (path: string, content = "x\n"): Example => ({
  tool: "Write",
  input: { file_path: path, content },
});
