import type { Plugin } from "esbuild";
import { fs, path } from "zx";

/** Large modules that most runs never call, and whose callers cannot wait for an `import()`. They export only functions. */
export const LOADED_ON_CALL = {
  "stack-commands": "src/scaffold/stack/commands.ts",
  "stack-parsers": "src/scaffold/stack/parsers.ts",
  "read-template": "src/scaffold/templates/read.ts",
  globs: "src/core/globs.ts",
};

/** Each becomes an entry of its own, and its importers get its functions through `onCall`, as the hooks do. */
export const loadOnCall: Plugin = {
  name: "load-on-call",
  setup(bundler) {
    const entries = new Map(Object.entries(LOADED_ON_CALL).map(([name, file]) => [path.resolve(file), name]));
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path: file, resolveDir }) => {
      const absolute = path.resolve(resolveDir, file);
      return kind === "import-statement" && entries.has(absolute)
        ? { path: absolute, namespace: "on-call" }
        : undefined;
    });
    bundler.onResolve({ filter: /\.cjs$/, namespace: "on-call" }, ({ path: file }) => ({
      path: file,
      external: true,
    }));
    bundler.onLoad({ filter: /./, namespace: "on-call" }, async ({ path: file }) => {
      const names = (await fs.readFile(file, "utf8")).matchAll(/^export function (\w+)/gm);
      const load = `() => require("./${entries.get(file)}.cjs")`;
      return {
        resolveDir: path.resolve("src/core"),
        contents: `import { onCall } from "./on-call.ts";
          export const { ${[...names].map(([, name]) => name)} } = onCall(${load});`,
      };
    });
  },
};
