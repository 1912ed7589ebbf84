import { isSkipped } from "../../client/agent.ts";
import { parseAgent } from "../../client/agent-file.ts";
import { UserError } from "../../errors.ts";
import { frontmatterEditor } from "../edit/frontmatter-hooks.ts";
import { type Handler, ownHandlers, rewire } from "../edit/hook-editor.ts";
import { plainText } from "../read-text.ts";
import { contentOf } from "./files.ts";
import { frontmatterHandlers } from "./handlers.ts";
import { ownScripts, type Sync, usesOf } from "./sync.ts";

/** Whether the file's handlers hold its agent already, and only list other agents than they would now. */
function isHeld(sync: Sync, text: string, name: string, wanted: Handler[]): boolean {
  const present = ownHandlers(frontmatterEditor, text, ownScripts(sync));
  const holding = present.filter(({ agents }) => agents !== "session" && agents.includes(name));
  const keys = (handlers: Pick<Handler, "script" | "event">[]) =>
    handlers
      .map((h) => `${h.script} ${h.event}`)
      .sort()
      .join();
  return keys(present) === keys(wanted) && keys(holding) === keys(wanted);
}

function isAsWritten(sync: Sync, file: string, text: string): boolean {
  const base = sync.after.flatMap(({ files }) => files).find(({ path }) => path === file);
  return base !== undefined && contentOf(sync, file, text) === plainText(base.text);
}

/** Why the client would not load `text` as the agent `name` with these handlers. */
async function wiringFault(
  text: string,
  file: string,
  name: string,
  wanted: Handler[],
): Promise<string | undefined> {
  const agent = await parseAgent(text, { file, source: "project" });
  if (isSkipped(agent)) return `Claude Code skips it, since ${agent.reason.message}`;
  if (agent.name !== name) return `it is now named "${agent.name}", but its hooks hold "${name}"`;
  const commands = agent.hooks.map(({ handler }) => "command" in handler && handler.command);
  return wanted.every(({ command }) => commands.includes(command))
    ? undefined
    : "its frontmatter is cut short by a ---";
}

/** Our handlers in the frontmatter of each agent that has one of our hooks, or had. */
export async function syncFrontmatter(sync: Sync): Promise<void> {
  const { install } = sync;
  const uses = usesOf(sync.after);
  const agents = new Map(
    usesOf([...sync.before, ...sync.after]).flatMap(({ agent }) => (agent ? [[agent.file, agent.name]] : [])),
  );
  for (const [file, name] of agents) {
    const text = install.read(file);
    if (text === null) continue;
    const wanted = frontmatterHandlers(uses, file, install.target.scope);
    const isBystander = !usesOf(sync.put).some(({ agent }) => agent?.file === file);
    const rewired = rewire(frontmatterEditor, text, ownScripts(sync), wanted);
    // Another agent's coming or going is no reason to touch a file that the user has made their own.
    if (
      isBystander &&
      (rewired === text || (isHeld(sync, text, name, wanted) && !isAsWritten(sync, file, text)))
    )
      continue;
    const fault = wanted.length > 0 && (await wiringFault(rewired, file, name, wanted));
    if (!fault) install.write(file, rewired);
    else if (!isBystander) {
      const hint = "Nothing was written. Correct the file, then run this again.";
      throw new UserError("unwirable", `Cannot wire a hook into ${install.shown(file)}: ${fault}.`, hint);
    }
  }
}
