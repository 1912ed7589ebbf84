import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "../..");
const MODULES = join(ROOT, "dist/hooks/kit");

/**
 * A Vite plugin. A test that imports a guard's judge.ts gets the built module that holds
 * it, so every corpus is judged by the files that ship, in the test's own process.
 */
export const shippedJudges = {
  name: "shipped-judges",
  enforce: "pre",
  resolveId(source, importer) {
    const judge = /src\/hooks\/[\w-]+\/judge\.ts$/.exec(source)?.[0];
    const isTest = importer && relative(ROOT, importer).startsWith("test");
    return judge && isTest ? `\0shipped:${judge.replace(/\.ts$/, "")}` : undefined;
  },
  load(id) {
    if (!id.startsWith("\0shipped:")) return undefined;
    const heading = `// ${id.slice("\0shipped:".length)}.ts\n`;
    const modules = readdirSync(MODULES).filter((name) => name.endsWith(".cjs"));
    const file = modules
      .map((name) => join(MODULES, name))
      .find((path) => readFileSync(path, "utf8").includes(heading));
    const names = /module\.exports = (\{[^}]*\})/.exec(readFileSync(file, "utf8"))[1];
    return `import { createRequire } from "node:module";
      export const ${names} = createRequire(${JSON.stringify(file)})(${JSON.stringify(file)});`;
  },
};
