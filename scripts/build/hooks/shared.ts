import type { Plugin } from "rollup";
import { path } from "zx";
import { MODULE_FOLDER } from "../../../src/hooks/shipped/layout.ts";

/** Each holds all that its file imports, less what those above it hold. Every guarded call loads them. */
export const SHARED_MODULES = {
  "code-cache": "src/core/code-cache/require.ts",
  routing: "src/hooks/runtime/route.ts",
  runtime: "src/hooks/runtime/run-attached.ts",
};

/** From the hooks folder, if a shared module is built around this source file. */
export function sharedModuleOf(id: string): string | undefined {
  const [name] = Object.entries(SHARED_MODULES).find(([, file]) => path.resolve(file) === id) ?? [];
  return name && `${MODULE_FOLDER}/${name}.cjs`;
}

/** For an `import()` of one, Rollup would write a second module, or an object that stands for one. */
export const wholeSharedModules: Plugin = {
  name: "whole-shared-modules",
  resolveDynamicImport(specifier, importer) {
    const id = sharedModuleOf(path.resolve(path.dirname(importer), String(specifier)));
    return id ? { id, external: true } : null;
  },
};
