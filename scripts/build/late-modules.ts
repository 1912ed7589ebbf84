import { type BuildOptions, build, type Plugin } from "esbuild";
import { fs, path } from "zx";

/**
 * Modules that an everyday call never reaches. A hook is one file, and Node takes longer to read all of
 * it as code than the guard takes to run. So these are bundled apart, kept in the file as a string, and
 * compiled on first use. They may export only functions, and get their own copy of what they import.
 */
const LATE = [
  "shell/follow.ts",
  "shell/plain-names.ts",
  "readonly-shell/allowed.ts",
  "readonly-shell/environment.ts",
  "readonly-shell/powershell.ts",
  "readonly-shell/programs/files.ts",
  "readonly-shell/programs/github.ts",
  "readonly-shell/programs/system.ts",
  "readonly-shell/programs/toolchains.ts",
  "readonly-shell/unknown-words.ts",
].map((file) => path.resolve("src/guards", file));

function loader(source: string): string {
  return `let loaded;
export function late() {
  if (!loaded) new Function("module", "require", ${JSON.stringify(source)})((loaded = {}), require);
  return loaded.exports;
}`;
}

/** Puts a forwarding function in place of each export of a late module. */
function forwardLate(source: string): Plugin {
  return {
    name: "late-modules",
    setup(bundler) {
      bundler.onResolve({ filter: /^late:/ }, () => ({ path: "loader", namespace: "late" }));
      bundler.onLoad({ filter: /./, namespace: "late" }, () => ({ contents: loader(source) }));
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path: file }) => {
        if (!LATE.includes(file)) return undefined;
        const names = [...(await fs.readFile(file, "utf8")).matchAll(/^export function (\w+)/gm)];
        const forwards = names.map(
          ([, name]) => `export const ${name} = (...args) => late().${name}(...args);`,
        );
        return { contents: ['import { late } from "late:";', ...forwards].join("\n") };
      });
    },
  };
}

/** Bundles one hook. `inputs` are all the files that went into it. */
export async function bundleHook(
  entry: string,
  common: BuildOptions,
): Promise<{ text: string; inputs: string[] }> {
  const bundle = async (options: BuildOptions) => {
    const { outputFiles, metafile } = await build({
      ...common,
      ...options,
      format: "cjs",
      metafile: true,
      write: false,
    });
    return { text: outputFiles[0]?.text ?? "", inputs: Object.keys(metafile.inputs) };
  };
  const early = await bundle({ entryPoints: [entry], plugins: [forwardLate("")] });
  const used = early.inputs.map((file) => path.resolve(file)).filter((file) => LATE.includes(file));
  if (used.length === 0) return early;
  const contents = used.map((file) => `export * from ${JSON.stringify(file)};`).join("\n");
  const late = await bundle({ stdin: { contents, resolveDir: "." } });
  const { text } = await bundle({ entryPoints: [entry], plugins: [forwardLate(late.text)] });
  return { text, inputs: [...early.inputs, ...late.inputs] };
}
