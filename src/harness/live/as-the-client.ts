// Tracing must not change what a hook meets: its variables, and a socket for its input.

import type { CommandHandler } from "../../client/hook-handler.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { shellQuote } from "../../core/shell-quote.ts";

const envName = (source: string) => `CREATE_AGENT_ENV_${source}`;
export const ENV_NAMES = ["user", "project", "local"].map(envName);
const TAKE_ENV = `eval "${ENV_NAMES.map((name) => `$${name}`).join("")}"; exec "$@"`;

/** Node gives a child a socket, as the client does. A shell's pipe would let `/dev/stdin` open. */
const ON_A_SOCKET = [
  'const c=child_process.spawn(process.argv[1],process.argv.slice(2),{stdio:["pipe",1,2]})',
  'c.on("exit",(code)=>process.exit(code??1))',
  'process.stdin.pipe(c.stdin).on("error",()=>{})',
].join(";");

/** One variable, for a settings file, that hands `env` to guards and to nothing else. */
export function forGuardsAlone(source: string, env: [string, string][]): Record<string, string> {
  if (IS_WINDOWS) return { [envName(source)]: JSON.stringify(Object.fromEntries(env)) };
  return { [envName(source)]: env.map(([name, value]) => `export ${name}=${shellQuote(value)};`).join("") };
}

/** `isKit` spares a Node start: the kit reads any kind of input alike. */
export function asTheClient(handler: CommandHandler, isKit: boolean): CommandHandler {
  const relay = isKit ? [] : [process.execPath, "-e", ON_A_SOCKET, "--"];
  const run = handler.args ? [handler.command, ...handler.args] : ["/bin/sh", "-c", handler.command];
  const [command = "", ...args] = [...relay, "/bin/sh", "-c", TAKE_ENV, "sh", ...run];
  return handler.args
    ? { ...handler, command, args }
    : { ...handler, command: [command, ...args].map(shellQuote).join(" ") };
}
