import { hookOfScript } from "../../client/wiring.ts";
import { safeNameProblem } from "../../core/safe-name.ts";
import type { LiveAgent } from "../agent-files.ts";
import type { Install } from "../install.ts";
import { hookItemName } from "../items/hook.ts";
import { agentPath, type Item } from "../items/item.ts";
import { casePath } from "../items/kit-use.ts";
import { attachmentFile } from "../sync/attachments.ts";
import { recordedName } from "./copies.ts";

/** Only names and paths change here. The merge that follows brings the text of the files in line. */
function rename(install: Install, item: Item, from: string, agent: { name: string; file: string }): void {
  for (const use of item.hooks.filter((one) => one.agent?.name === from)) {
    const hook = hookOfScript(use.script);
    const [oldCases, cases] = [casePath(hook, from), casePath(hook, agent.name)];
    const text = install.read(oldCases);
    if (text !== null && install.read(cases) === null) {
      install.write(cases, text);
      install.write(oldCases, null);
    }
    for (const file of item.files) if (file.path === oldCases) file.path = cases;
    install.write(attachmentFile(use.script, from), null);
    use.agent = agent;
    if (item.kind === "hook")
      Object.assign(item, { name: hookItemName(hook, agent.name) }).answers.agent = agent;
  }
  const { agents } = item.answers;
  if (Array.isArray(agents)) item.answers.agents = agents.map((one) => (one?.name === from ? agent : one));
  const [own] = item.files;
  if (item.kind !== "agent" || !own) return;
  item.name = agent.name;
  own.path = agent.file;
}

/** Makes the lock know each agent by the `name` that it has now. Its hooks are attached to that already. */
export function followRenames(install: Install, agents: LiveAgent[]): void {
  const { items } = install.lock;
  const itemsOf = (name: string) =>
    items.filter((item) => item.hooks.some((use) => use.agent?.name === name));
  for (const agent of agents) {
    const { name, path } = agent;
    const from = recordedName(install, agent) ?? name;
    if (agents.some((other) => other.name === from) || itemsOf(name).length > 0) continue;
    const own = itemsOf(from);
    const isOurs = own.some(({ kind }) => kind === "agent");
    const file = isOurs ? agentPath(name) : path;
    const isInTheWay = install.exists(file) && install.absolute(file) !== install.absolute(path);
    // A chain names its coordinator.
    if (own.some(({ kind }) => kind === "chain") || (isOurs && (isInTheWay || safeNameProblem(name))))
      continue;
    install.follow(file, path);
    for (const item of own) rename(install, item, from, { name, file });
  }
}
