import { build } from "esbuild";
import { execa } from "execa";
import { fs, path, tmpdir } from "zx";
import { codeCacheOf } from "../../src/cli/code-cache.ts";

/** Each run adds what it compiles to the cache. */
const RUNS = [
  "reviewer coordinator",
  "init --yes --dry-run",
  "check",
  "list",
  "try --agent code-reviewer -- ls",
  "test limit-delegation",
  "export --to gemini",
  "update",
];

/** Uses the built CLI in a scratch folder, and keeps what V8 compiled for it. */
export async function buildCodeCache(): Promise<void> {
  const [cli, cwd] = [path.resolve("dist/cli.cjs"), tmpdir()];
  const preload = path.join(cwd, "save.cjs");
  try {
    await build({
      entryPoints: ["scripts/build/save-code-cache.ts"],
      bundle: true,
      platform: "node",
      outfile: preload,
    });
    await fs.outputJson(path.join(cwd, "package.json"), { scripts: { test: "vitest" } });
    await fs.mkdir(path.dirname(codeCacheOf(cli)));
    const env = {
      PATH: process.env.PATH,
      HOME: path.join(cwd, "home"),
      CREATE_AGENT_MANAGED_DIR: path.join(cwd, "managed"),
    };
    for (const run of RUNS) {
      const args = ["-r", preload, cli, "--dir", cwd, ...run.split(" ")];
      // A run that needs a program which this machine lacks only leaves the cache smaller.
      await execa(process.execPath, args, { env, extendEnv: false, reject: false });
    }
  } finally {
    await fs.remove(cwd);
  }
}
