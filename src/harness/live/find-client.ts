import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { execa } from "execa";
import { UserError } from "../../core/errors.ts";
import { IS_WINDOWS } from "../../core/platform.ts";

export interface Client {
  command: string;
  version: string;
}

const INSTALL =
  "Install Claude Code (npm install -g @anthropic-ai/claude-code), or name it with --client PATH.";

/** A version manager's shim may not find Node from a scratch home, so this Node comes first. */
export function withNode(searchPath: string): string {
  return dirname(process.execPath) + delimiter + searchPath;
}

function onPath(searchPath: string): string {
  const names = IS_WINDOWS ? ["claude.exe", "claude.cmd"] : ["claude"];
  const folders = searchPath.split(delimiter).filter(isAbsolute);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new UserError("no-client", "There is no claude on PATH.", INSTALL);
  return found;
}

/** Checks that `given`, or else `claude` on PATH, starts and is Claude Code. */
export async function findClient(
  given: string | undefined,
  searchPath: string,
  home: string,
): Promise<Client> {
  const command = given === undefined ? onPath(searchPath) : resolve(given);
  if (!existsSync(command)) throw new UserError("no-client", `${command} does not exist.`, INSTALL);
  const result = await execa(command, ["--version"], {
    cwd: home,
    env: { PATH: withNode(searchPath), HOME: home, USERPROFILE: home },
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    timeout: 20_000,
  });
  const version = /^(\d\S*) \(Claude Code\)/m.exec(result.stdout ?? "")?.[1];
  if (version && !result.failed) return { command, version };
  const said = (result.stderr || result.stdout || "").trim().split("\n")[0]?.slice(0, 200);
  const cause =
    result.code === "EACCES"
      ? "is not an executable file"
      : result.timedOut
        ? "did not answer --version within 20 s"
        : `${result.failed ? "failed on --version" : "is not Claude Code"}${said ? `: it said "${said}"` : ""}`;
  throw new UserError("broken-client", `${command} ${cause}.`, INSTALL);
}
