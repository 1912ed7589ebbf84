import type { Command } from "commander";
import { chainGenerator } from "../../../generators/chain.ts";
import { addExamples, addWriteOptions, type WriteOptions } from "../options.ts";
import { runGenerator } from "../run-generator.ts";

export function define(command: Command): void {
  command
    .argument("<name>", "the chain")
    .argument("[agents...]", "each is linked from the one before")
    .option("--when <text>", "when to take each new route")
    .action((name: string, agents: string[], options: WriteOptions & { when?: string }) =>
      runGenerator(chainGenerator, { name, agents, when: options.when }, options),
    );
  addExamples(
    addWriteOptions(command),
    "create-agent chain fix debugger reviewer",
    "create-agent chain fix reviewer debugger --when 'it found a critical fault'",
  );
}
