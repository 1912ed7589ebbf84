import { type BuildOptions, build } from "esbuild";
import { fs, glob, path } from "zx";
import { writeJoinedChunks } from "./join-chunks.ts";
import { leanPackages } from "./lean-packages.ts";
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
