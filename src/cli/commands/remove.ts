import type { Command } from "commander";
import type { Force } from "../../core/force.ts";
import { Install } from "../../scaffold/install.ts";
import { planRemoval, type RemoveOptions } from "../../scaffold/remove.ts";
import { addWriteOptions, targetOf, type WriteOptions } from "../options.ts";
import { runWithExports } from "../run-with-exports.ts";

async function remove(names: string[], options: WriteOptions & RemoveOptions): Promise<void> {
  const makePlan = async (force: Force, exported: string[]) => {
    const install = new Install(targetOf(options), force);
    const isItem = (name: string) =>
      install.lock.items.some((item) => item.kind !== "export" && item.name === name);
    const dropped = names.filter((name) => !options.agent && exported.includes(name) && !isItem(name));
    const items = names.filter((name) => !dropped.includes(name));
    return { ...(await planRemoval(install, items, { ...options, exported })), dropped };
  };
  await runWithExports(makePlan, { ...options, forcesExports: true });
}

export const examples = [
  "create-agent remove reviewer",
  "create-agent remove protect-secrets --agent debugger",
];

export function define(command: Command): void {
  addWriteOptions(command)
    .argument("<names...>", "agents, hooks or chains that create-agent added, or the target of an export")
    .option("--agent <name>", "take a hook off this agent only")
    .action(remove);
}
