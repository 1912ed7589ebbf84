import type { Plugin } from "esbuild";
import { fs, path } from "zx";

/** What a package loads at start-up for features that the CLI does not use. */
const UNUSED = [
  // The CLI asks its own questions, and uses neither plop's file actions, its templates nor `load`.
  {
    importer: "node-plop",
    filter: /^(inquirer|resolve|handlebars|\.\/actions\/index\.js|\.\/baked-in-helpers\.js)$/,
  },
  // For its `pkg` helper, it would `require` the repo's package.json.
  { importer: "node-plop", filter: /^node:module$/ },
  // For subcommands that are programs of their own.
  { importer: "commander", filter: /^node:child_process$/ },
];

/** Each takes as long to make as Node takes to start, and ASCII text needs neither. */
const UNICODE_TABLES = /^const (segmenter|rgiEmojiRegex) = (.+);$/gm;

function withTablesOnUse(source: string): string {
  const deferred = source.replace(UNICODE_TABLES, (_, name: string, value: string) => {
    const method = name === "segmenter" ? "segment" : "test";
    return `const ${name} = { ${method}(text) { return (this.made ??= ${value}).${method}(text); } };`;
  });
  if (deferred === source) throw new Error("A package no longer makes its Unicode tables as this expects.");
  return deferred;
}

export const leanPackages: Plugin = {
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
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({
      contents: "exports.createRequire = () => () => ({})",
    }));
    bundler.onLoad({ filter: /node_modules.(string-width|wrap-ansi).index\.js$/ }, async (module) => ({
      contents: withTablesOnUse(await fs.readFile(module.path, "utf8")),
    }));
    // Only for source maps of compiled templates. Handlebars does without it.
    bundler.onLoad({ filter: /node_modules.source-map.source-map\.js$/ }, () => ({ contents: "" }));
  },
};
