import { UserError } from "../../core/errors.ts";
import { type Chain, chainFiles, coordinatorName } from "../../inspect/chain/chain.ts";
import { coordinatorText } from "../../inspect/chain/coordinator.ts";
import { agentsOf } from "../../inspect/chain/graph.ts";
import { parseChain } from "../../inspect/chain/parse.ts";
import type { Install } from "../install.ts";
import { anyStack } from "../stack/detect.ts";
import { agentPath, type Item, type Rendered } from "./item.ts";
import { kitUse } from "./kit-use.ts";

export function chainPath(install: Install, name: string): string {
  const file = chainFiles(install.target.claudeDir).get(name);
  return file ? install.relative(file) : `chains/${name}.yaml`;
}

export function usableChain(install: Install, path: string, text: string): Chain {
  const chain = parseChain(text);
  if (!("fault" in chain)) return chain;
  const message = `${install.shown(path)}:${chain.fault.line}: ${chain.fault.message}.`;
  throw new UserError(
    "invalid-chain",
    message,
    "Nothing was written. Correct the file, then run this again.",
  );
}

/** `flowFile` is the chain's file as we last wrote it, which tells `remove` whether the user has edited it. */
export function renderChain(
  name: string,
  chain: Chain,
  flowFile: Item["files"][number] | undefined,
): Rendered {
  const agent = { name: coordinatorName(name), file: agentPath(coordinatorName(name)) };
  const requires = agentsOf(chain);
  const { use, cases } = kitUse("limit-delegation", { allow: requires }, anyStack(), agent);
  const files = [
    ...(flowFile ? [flowFile] : []),
    { path: agent.file, text: coordinatorText(name, chain) },
    cases(),
  ];
  return {
    item: { kind: "chain", name, answers: {}, files, hooks: [use], requires },
    notes: [`Start it with: claude --agent ${agent.name}`, `create-agent show ${name} draws the flow.`],
  };
}

/** From the chain's file as it is now. If that is gone, its coordinator is left as it is. */
export function renderChainAgain({ name, files }: Item, install: Install): Rendered | undefined {
  const path = chainPath(install, name);
  const text = install.read(path);
  if (text === null) return undefined;
  return renderChain(
    name,
    usableChain(install, path, text),
    files.find((file) => file.path === path),
  );
}
