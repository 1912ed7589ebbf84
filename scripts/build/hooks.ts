import { rollup } from "rollup";
import { fs, glob, path } from "zx";
import { DISPATCHER } from "../../src/client/attachments.ts";
import { ADAPTERS, MODULE_FOLDER } from "../../src/hooks/shipped/layout.ts";
import { toCommonJs } from "./hooks/commonjs.ts";
import { finished, HEADING } from "./hooks/finish.ts";
import { moduleNames } from "./hooks/group.ts";
import { isOnCall, requireOnlyFunctions } from "./hooks/on-call.ts";
import { SHARED_MODULES, wholeSharedModules } from "./hooks/shared.ts";
import { readableSource, withoutNumberedNames } from "./hooks/source.ts";
import { type VendorUses, vendorModule, vendorPath } from "./hooks/vendor.ts";

const LOADER = `${MODULE_FOLDER}/code-cache`;

/** Comes before an entry loads anything, since the client takes a crash for leave to go on. */
const opening = (name: string) => `
// Whatever goes wrong blocks the call, a missing or broken module included.
if (require.main === module) {
  process.on("uncaughtException", (error) => {
    console.error(\`${name}: cannot run (\${error}). Ask the user to run create-agent update.\`);
    process.exit(2);
  });
}

// Like require, but it keeps what V8 compiled for the next call.
const load = require("./${LOADER}.cjs").cachingRequire(__dirname);
`;

const DISPATCH = path.parse(DISPATCHER).name;

/** A call that no hook concerns must not pay for the cache. */
const LAZY_OPENING = `
let load = require;

// From here on, load keeps what V8 compiled for the next call.
function useCodeCache() {
  load = require("./${LOADER}.cjs").cachingRequire(__dirname);
}
`;

/** The comment that opens an entry's source says what the hook does, and so opens the script too. */
function entryScript(name: string, code: string): string {
  const [about = ""] = /(?:^\/\/.*\n)+/m.exec(code) ?? [];
  if (name === DISPATCH) return `${about}//\n${HEADING}${LAZY_OPENING}${code.replace(about, "")}`;
  return `#!/usr/bin/env node\n${about}//\n${HEADING}${opening(name)}${code.replace(about, "")}`;
}

/**
 * Writes dist/hooks: a short entry for each hook, over modules that follow the import graph of them all.
 * Returns the files of other packages that went in.
 */
export async function buildHooks(): Promise<string[]> {
  const entries = (await glob("src/hooks/*/entry.ts")).sort();
  const hooks = new Map(entries.map((entry) => [path.basename(path.dirname(entry)), entry]));
  // Other tools start these, and they load as a hook does. Copilot starts the dispatcher.
  for (const tool of ADAPTERS) hooks.set(tool, `src/hooks/adapters/${tool}.ts`);
  const bundle = await rollup({
    input: {
      ...Object.fromEntries(hooks),
      [DISPATCH]: "src/hooks/runtime/dispatch.ts",
      // The dispatcher loads these only when it needs them.
      [`${MODULE_FOLDER}/answer-start`]: "src/hooks/runtime/answer-start.ts",
      [`${MODULE_FOLDER}/run-custom`]: "src/hooks/runtime/run-custom.ts",
      [`${MODULE_FOLDER}/copilot`]: "src/hooks/adapters/copilot.ts",
      "hook-api": "templates/scaffolds/run-own-hook.ts",
      zx: "templates/scaffolds/zx.ts",
      ...Object.fromEntries(
        Object.entries(SHARED_MODULES).map(([name, file]) => [`${MODULE_FOLDER}/${name}`, file]),
      ),
    },
    external: (id) => !/\.(ts|json)$/.test(id),
    preserveEntrySignatures: "allow-extension",
    // Ours are no links, and asking about each import is slow.
    preserveSymlinks: true,
    plugins: [wholeSharedModules, readableSource],
    onwarn(warning) {
      const isBrokenCycle = warning.code === "CIRCULAR_CHUNK" && warning.ids?.some(isOnCall);
      if (warning.code !== "CIRCULAR_DEPENDENCY" && !isBrokenCycle) throw new Error(warning.message);
    },
  });
  let names: Map<string, string> | undefined;
  const { output } = await bundle.generate({
    entryFileNames: "[name].cjs",
    chunkFileNames: `${MODULE_FOLDER}/[name].cjs`,
    hoistTransitiveImports: false,
    minifyInternalExports: false,
    generatedCode: "es2015",
    manualChunks(id, graph) {
      names ??= moduleNames(graph, SHARED_MODULES);
      return names.get(id);
    },
  });

  const uses: VendorUses = new Map();
  for (const chunk of output) {
    if (chunk.type !== "chunk") continue;
    requireOnlyFunctions(chunk);
    // It would be renamed below, here but not in the modules that import it.
    const twice = chunk.exports.find((name) => /\$\d/.test(name));
    if (twice) throw new Error(`Two files of ${chunk.fileName} export ${twice.split("$")[0]}; rename one`);
    const isHook = chunk.isEntry && hooks.has(chunk.name);
    const isDispatcher = chunk.isEntry && chunk.name === DISPATCH;
    const code = toCommonJs(
      withoutNumberedNames(chunk.code),
      chunk.fileName,
      uses,
      isHook || isDispatcher ? "load" : "require",
    );
    const script = isHook || isDispatcher ? entryScript(chunk.name, code) : `${HEADING}\n${code}`;
    await fs.outputFile(`dist/hooks/${chunk.fileName}`, await finished(chunk.fileName, script), {
      mode: isHook ? 0o755 : 0o644,
    });
  }
  const packages = [...new Set([...uses.keys()].map(vendorPath))];
  const vendored = await Promise.all(packages.map((file) => vendorModule(file, uses)));
  for (const { file, code } of vendored) {
    await fs.outputFile(`dist/hooks/${file}`, await finished(file, `${HEADING}\n${code}`));
  }
  return vendored.flatMap(({ inputs }) => inputs.map((input) => path.relative(".", input)));
}
