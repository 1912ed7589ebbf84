import { isAbsolute, join } from "node:path";
import { type Environment, homeOf } from "./platform.ts";

/** Where this user's compiled code belongs, whether or not it is there. */
export function codeCacheFolder(env: Environment = process.env): string | undefined {
  const home = homeOf(env);
  const usual = home && join(home, process.platform === "darwin" ? "Library/Caches" : ".cache");
  const caches = [env.XDG_CACHE_HOME, env.LOCALAPPDATA, usual].find((path) => path && isAbsolute(path));
  return caches && join(caches, "create-claude-agent");
}
