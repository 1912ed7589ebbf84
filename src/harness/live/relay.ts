// Tracing for Windows, which may have no sh. Node does what trace.ts and as-the-client.ts have sh do.
import type { CommandHandler } from "../../client/hook-handler.ts";
import { findShells, handlerInEffect, hookProcess } from "../../client/shells.ts";
import { ENV_NAMES } from "./as-the-client.ts";
import { tracing } from "./trace.ts";

const RELAY = [
  "const [job,...given]=process.argv.slice(1),{label,opening,words,isGitBash}=JSON.parse(decodeURIComponent(job))",
  "const call=fs.readFileSync(0,'utf8'),[file,...args]=[...words,...given]",
  "fs.writeSync(2,'[traced '+label+' '+JSON.parse(call).tool_use_id+']\\n')",
  `for(const name of ${JSON.stringify(ENV_NAMES)})Object.assign(process.env,JSON.parse(process.env[name]??'{}'))`,
  "const options={input:opening+call.slice(1),stdio:['pipe',1,2],windowsHide:true,env:{...process.env}}",
  "if(isGitBash)options.env.CLAUDE_PROJECT_DIR=process.env.CLAUDE_PROJECT_DIR.replaceAll('\\\\','/')",
  "process.exit(file?child_process.spawnSync(file,args,options).status??1:0)",
].join(";");

/** The same handler, announcing each run and started as the client would. Without one, it only announces. */
export function relayed(
  handler: CommandHandler | undefined,
  label: string,
  onlyHook?: string,
): CommandHandler {
  const shells = findShells();
  const start = handler && !handler.args ? hookProcess(handler, {}, shells) : undefined;
  const words = typeof start === "object" ? [start.file, ...start.args] : start ? [start] : [];
  // The client puts its variables into the words of the exec form, and must leave a shell's line alone.
  const given = handler?.args ? [handler.command, ...handler.args] : [];
  const { opening, timeout } = tracing(handler, onlyHook);
  const isGitBash = shells.isGitBash && words[0] === shells.sh;
  const job = encodeURIComponent(JSON.stringify({ label, opening, words, isGitBash }));
  return {
    ...(handler && handlerInEffect("PreToolUse", handler, shells)),
    type: "command",
    shell: undefined,
    timeout,
    command: process.execPath,
    args: ["-e", RELAY, "--", job, ...given],
  };
}
