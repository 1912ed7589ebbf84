// Preloaded into the CLI: when it exits, saves each chunk with every function that it has compiled by then.
import { writeFileSync } from "node:fs";
import vm from "node:vm";
import { codeCacheOf } from "../../src/cli/code-cache.ts";

process.setMaxListeners(0);
vm.Script = class extends vm.Script {
  constructor(source: string, options: vm.ScriptOptions) {
    super(source, options);
    process.on("exit", () => writeFileSync(codeCacheOf(options.filename ?? ""), this.createCachedData()));
  }
} as typeof vm.Script;
