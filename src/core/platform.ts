import { isAbsolute } from "node:path";

export type Environment = Record<string, string | undefined>;

export const IS_WINDOWS = process.platform === "win32";

/** The home that Claude Code uses. On Windows, Git Bash may set another HOME. */
export function homeOf(env: Environment = process.env): string | undefined {
  return IS_WINDOWS ? env.USERPROFILE || env.HOME : env.HOME || env.USERPROFILE;
}

/** Where scratch files go. On Windows the first is what Git Bash calls `/tmp`. */
export function temporaryFolders(env: Environment = process.env): string[] {
  const folders = IS_WINDOWS ? [env.TEMP, env.TMP, env.TMPDIR] : ["/tmp", env.TMPDIR];
  return folders.filter((folder): folder is string => isAbsolute(folder ?? ""));
}
