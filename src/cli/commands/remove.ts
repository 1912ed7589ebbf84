import type { Command } from "commander";
import { planRemoval, type RemoveOptions } from "../../scaffold/remove.ts";
import { addWriteOptions, type WriteOptions } from "../options.ts";
import { runWithExports } from "../run-with-exports.ts";

async function remove(names: string[], options: WriteOptions & RemoveOptions): Promise<void> {
  await runWithExports(async (install, exported) => {
    const isItem = (name: string) =>
      install.lock.items.some((item) => item.kind !== "export" && item.name === name);
    const dropped = names.filter((name) => !options.agent && exported.includes(name) && !isItem(name));
    const items = names.filter((name) => !dropped.includes(name));
    return { ...(await planRemoval(install, items, { ...options, exported })), dropped };
  }, options);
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
