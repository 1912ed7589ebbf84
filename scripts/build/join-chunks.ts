import type { BuildResult } from "esbuild";
import { rolldown } from "rolldown";
import { path } from "zx";
import { groupBy } from "../../src/core/group-by.ts";
import { LOADED_ON_CALL } from "./load-on-call.ts";
import { reachedFrom } from "./reached-from.ts";

type Split = BuildResult<{ metafile: true; write: false }>;

const command = (name: string) => `src/cli/commands/${name}.ts`;

/** The usual runs, by the entries that each loads. They load no code that they do not import. Any other run may. */
const RUNS = {
  check: [command("check"), "src/inspect/git-ignore.ts"],
  add: [command("add")],
  list: [command("list")],
  try: [command("try")],
};
/** What those load only for some repos. */
const EXTRAS = {
  hooks: [
    "src/inspect/checked-hook.ts",
    "src/inspect/shipped-code.ts",
    "src/check/hook-rules.ts",
    "src/hooks/kit.ts",
  ],
  stack: [LOADED_ON_CALL["stack-commands"]],
  yaml: ["src/client/frontmatter/full-yaml.ts"],
};
const TINY_GROUP = 4000;

/**
 * Writes esbuild's chunks as CommonJS, which starts faster. A command takes some seventy, most of them
 * tiny, and each file costs time. So they are joined, by which of the usual runs need them.
 */
export async function writeJoinedChunks({ outputFiles, metafile }: Split, entries: string[]): Promise<void> {
  const texts = new Map(outputFiles.map((file) => [file.path, file.text]));
  const chunks = new Map(
    Object.entries(metafile.outputs).map(([file, chunk]) => [path.resolve(file), chunk]),
  );
  const imports = (kinds: string[]) => (file: string) =>
    (chunks.get(file)?.imports ?? []).flatMap(({ kind, external, path: target }) =>
      kinds.includes(kind) && !external ? path.resolve(target) : [],
    );
  const neededBy = (entry: string) => reachedFrom(entry, imports(["import-statement"]));
  function chunkOf(source: string): string {
    const entry = [...chunks.keys()].find((file) => chunks.get(file)?.entryPoint === source);
    if (!entry) throw new Error(`${source} is no entry of the CLI`);
    return entry;
  }
  const isEntry = (file: string) => Boolean(chunks.get(file)?.entryPoint);
  const ofMain = neededBy(chunkOf("src/cli/main.ts"));
  const needs = Object.entries({ ...RUNS, ...EXTRAS }).map(([name, sources]) => ({
    name,
    files: new Set(sources.flatMap((source) => [...neededBy(chunkOf(source))])),
  }));
  function groupOf(file: string): string | null {
    if (isEntry(file)) return null;
    if (ofMain.has(file)) return "start";
    const users = needs.filter(({ files }) => files.has(file)).map(({ name }) => name);
    // The extras come on top of check, so they are no reason to split what it has loaded.
    const parts = users.includes("check") ? users.filter((name) => name in RUNS) : users;
    return parts.length > 0 ? `for-${parts.join("-")}` : null;
  }
  const names = new Map([...chunks.keys()].sort().map((file) => [file, groupOf(file)]));
  // A tiny group costs more as a file than as a part of what every run loads. Those that others import come first.
  const common = `for-${Object.keys(RUNS).join("-")}`;
  const groups = [...groupBy(names.keys(), (file) => names.get(file))];
  const usersOf = (name?: string | null) => name?.split("-").length ?? 0;
  for (const [name, files] of groups.sort(([a], [b]) => usersOf(b) - usersOf(a))) {
    const isTiny = files.map((file) => texts.get(file)).join("").length < TINY_GROUP;
    const imported = files.flatMap(imports(["import-statement"])).map((file) => names.get(file));
    if (name && isTiny && imported.every((other) => [name, common, "start"].includes(other ?? "")))
      for (const file of files) names.set(file, common);
  }

  const bundle = await rolldown({
    input: Object.fromEntries(entries.map((name) => [name, path.resolve(`dist/${name}.js`)])),
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    external: (id) => id.endsWith(".cjs"),
    plugins: [
      {
        name: "chunks",
        resolveId(id, importer) {
          const file = path.resolve(path.dirname(importer ?? ""), id);
          return texts.has(file) ? file : null;
        },
        load: (id) => texts.get(id),
      },
    ],
  });
  await bundle.write({
    dir: "dist",
    format: "cjs",
    strict: true,
    minify: true,
    dynamicImportInCjs: false,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
    codeSplitting: {
      groups: [{ name: (file) => names.get(file) ?? null, debugName: "commands" }],
      includeDependenciesRecursively: false,
    },
  });
}
