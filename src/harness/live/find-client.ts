import { resolve } from "node:path";
import { execa } from "execa";
import { UserError } from "../../errors.ts";

export interface Client {
  /** An absolute path, or a name on PATH. */
  command: string;
  version: string;
}

const INSTALL =
  "Install Claude Code (npm install -g @anthropic-ai/claude-code), or name it with --client PATH.";

/** Checks that `given`, or else `claude` on PATH, starts and is Claude Code. */
export async function findClient(
  given: string | undefined,
  env: Record<string, string | undefined>,
  home: string,
): Promise<Client> {
  const command = given === undefined ? "claude" : resolve(given);
  const result = await execa(command, ["--version"], {
    cwd: home,
    env: { ...env, HOME: home, USERPROFILE: home },
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    timeout: 20_000,
  });
  if (result.code === "ENOENT") {
    const message = given === undefined ? "There is no claude on PATH." : `${command} does not exist.`;
    throw new UserError("no-client", message, INSTALL);
  }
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
