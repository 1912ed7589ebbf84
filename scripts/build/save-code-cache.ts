// Preloaded into the CLI: when it exits, saves each chunk with every function that it has compiled by then.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import vm from "node:vm";
import { codeCacheOf } from "../../src/cli/code-cache.ts";

process.setMaxListeners(0);
vm.Script = class extends vm.Script {
  constructor(source: string, options: vm.ScriptOptions) {
    super(source, options);
    const chunk = join(dirname(process.argv[1] ?? ""), options.filename ?? "");
    process.on("exit", () => writeFileSync(codeCacheOf(chunk), this.createCachedData()));
  }
} as typeof vm.Script;
