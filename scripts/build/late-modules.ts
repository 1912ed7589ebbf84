import { type BuildOptions, build, type Plugin } from "esbuild";
import { fs, path } from "zx";

/**
 * Modules that an everyday call never reaches. A hook is one file, and Node takes longer to read all of
 * it as code than the guard takes to run. So these are bundled apart, kept in the file as a string, and
 * compiled on first use. They may export only functions, and get their own copy of what they import.
 * Each inner list is compiled together.
 */
const LATE = [
  ["shell/follow.ts"],
  ["shell/plain-names.ts", "readonly-shell/environment.ts", "readonly-shell/unknown-words.ts"],
  [
    "readonly-shell/allowed.ts",
    "readonly-shell/powershell.ts",
    "readonly-shell/programs/files.ts",
    "readonly-shell/programs/github.ts",
    "readonly-shell/programs/system.ts",
    "readonly-shell/programs/toolchains.ts",
  ],
].map((group) => group.map((file) => path.resolve("src/guards", file)));

function loader(source = ""): string {
  return `let loaded;
export function late() {
  if (!loaded) new Function("module", "require", ${JSON.stringify(source)})((loaded = {}), require);
  return loaded.exports;
}`;
}

/** Puts a forwarding function in place of each export of a late module. `sources` holds each group's bundle. */
function forwardLate(sources: string[]): Plugin {
  return {
    name: "late-modules",
    setup(bundler) {
      bundler.onResolve({ filter: /^late:/ }, ({ path: id }) => ({ path: id.slice(5), namespace: "late" }));
      bundler.onLoad({ filter: /./, namespace: "late" }, ({ path: group }) => ({
        contents: loader(sources[Number(group)]),
      }));
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path: file }) => {
        const group = LATE.findIndex((files) => files.includes(file));
        if (group < 0) return undefined;
        const names = [...(await fs.readFile(file, "utf8")).matchAll(/^export function (\w+)/gm)];
        const forwards = names.map(
          ([, name]) => `export const ${name} = (...args) => late().${name}(...args);`,
        );
        return { contents: [`import { late } from "late:${group}";`, ...forwards].join("\n") };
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
  const early = await bundle({ entryPoints: [entry], plugins: [forwardLate([])] });
  const used = early.inputs.map((file) => path.resolve(file));
  const late = await Promise.all(
    LATE.map((files) => {
      const exports = files
        .filter((file) => used.includes(file))
        .map((file) => `export * from ${JSON.stringify(file)};`);
      return bundle({ stdin: { contents: exports.join("\n"), resolveDir: "." } });
    }),
  );
  const { text } = await bundle({
    entryPoints: [entry],
    plugins: [forwardLate(late.map((group) => group.text))],
  });
  return { text, inputs: [early, ...late].flatMap(({ inputs }) => inputs) };
}
