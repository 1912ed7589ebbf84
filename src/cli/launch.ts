// Compiling is most of a command's time, so chunks are loaded with the code cache that the build made.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { codeCacheOf } from "./code-cache.ts";

const MAIN = "./main.cjs";
const chunks = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(name, chunk);
    const filename = join(__dirname, name);
    const cache = codeCacheOf(filename);
    const source = `(function(module,exports,require,__filename){${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, {
      filename: name,
      cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
    });
    script.runInThisContext()(chunk, chunk.exports, load, filename);
  }
  return chunk.exports;
}

if (existsSync(dirname(codeCacheOf(join(__dirname, MAIN))))) load(MAIN);
else {
  // Built with another Node. From version 22 on, Node can keep a cache of its own.
  require("node:module").enableCompileCache?.();
  require(join(__dirname, MAIN));
}
