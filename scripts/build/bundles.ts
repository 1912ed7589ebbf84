import { type BuildOptions, build, type Plugin } from "esbuild";
import { fs, glob, path } from "zx";
import { writeJoinedChunks } from "./join-chunks.ts";
import { LOADED_ON_CALL, loadOnCall } from "./load-on-call.ts";
import { compiledTemplates } from "./templates.ts";

const common = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` is a UMD file that cannot be bundled.
  mainFields: ["module", "main"],
  legalComments: "none",
  logLevel: "warning",
} satisfies BuildOptions;

const SHEBANG = "#!/usr/bin/env node\n";

/** What a package loads at start-up for features that the CLI does not use. */
const UNUSED = [
  // The CLI asks its own questions, and uses neither plop's file actions, its templates nor `load`.
  {
    importer: "node-plop",
    filter: /^(inquirer|resolve|handlebars|\.\/actions\/index\.js|\.\/baked-in-helpers\.js)$/,
  },
  // For subcommands that are programs of their own.
  { importer: "commander", filter: /^node:child_process$/ },
];

const leanPackages: Plugin = {
  name: "lean-packages",
  setup(bundler) {
    for (const { importer, filter } of UNUSED) {
      bundler.onResolve({ filter }, (request) =>
        request.importer.includes(path.join("node_modules", importer))
          ? { path: request.path, namespace: "unused" }
          : undefined,
      );
    }
    // The same source as ES modules, of which only the part in use is bundled.
    bundler.onResolve({ filter: /^yaml$/ }, () => ({
      path: path.resolve("node_modules/yaml/browser/index.js"),
      sideEffects: false,
    }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {}" }));
    // Only for source maps of compiled templates. Handlebars does without it.
    bundler.onLoad({ filter: /node_modules.source-map.source-map\.js$/ }, () => ({ contents: "" }));
  },
};

/** A command loads only its own chunks. */
export async function buildCli(): Promise<string[]> {
  const entryPoints = { ...LOADED_ON_CALL, main: "src/cli/main.ts" };
  const result = await build({
    ...common,
    entryPoints,
    format: "esm",
    splitting: true,
    outdir: "dist",
    plugins: [loadOnCall, leanPackages, compiledTemplates],
    write: false,
  });
  await writeJoinedChunks(result, Object.keys(entryPoints));
  const banner = { js: SHEBANG.trim() };
  await build({
    ...common,
    entryPoints: ["src/cli/launch.ts"],
    format: "cjs",
    target: "node12",
    outfile: "dist/cli.cjs",
    banner,
  });
  await fs.chmod("dist/cli.cjs", 0o755);
  return Object.keys(result.metafile.inputs);
}

export async function buildLibrary(): Promise<string[]> {
  const entries = await glob(["src/index.ts", "src/vitest.ts", "plopfile.ts"]);
  const result = await build({
    ...common,
    entryPoints: entries.map((entry) => ({ in: entry, out: path.basename(entry, ".ts") })),
    format: "esm",
    splitting: true,
    outdir: "dist",
    external: ["vitest"],
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  });
  return Object.keys(result.metafile.inputs);
}
