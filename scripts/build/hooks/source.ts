import { transformSync } from "@swc/wasm-typescript";
import type { Plugin } from "rollup";
import { path } from "zx";
import { sharedModuleOf } from "./shared.ts";
import { tableInModule, withTablesAsWritten } from "./tables.ts";

const DOC_COMMENT = /^ *\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n/gm;
const LINTER_NOTE = /^ *\/\/ biome-ignore .*\n/gm;
const IMPORT = /^import [^;]*;\n/gm;
const SECTION = /^\/\/ (\S+\/\S+\.(?:ts|json))$/gm;

/** `postgres/words.json` becomes the constant `postgresWords`. */
function jsonModule(json: string, id: string): string {
  const place = `${path.basename(path.dirname(id))}-${path.parse(id).name}`;
  const name = place.replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase());
  return `const ${name} = ${tableInModule(json).trim()};\nexport default ${name};`;
}

/** Takes the types and their doc comments out of a source file, and heads it with its path. Other comments stay. */
export const readableSource: Plugin = {
  name: "readable-source",
  transform(source, id) {
    const script = id.endsWith(".json") ? jsonModule(source, id) : source;
    const bare = script.replace(DOC_COMMENT, "");
    const stripped = transformSync(bare, { mode: "strip-only", module: true }).code;
    const code = withTablesAsWritten(stripped).replace(LINTER_NOTE, "");
    const heading =
      this.getModuleInfo(id)?.isEntry && !sharedModuleOf(id)
        ? ""
        : `// ${path.relative(".", id).replaceAll(path.sep, "/")}`;
    // Rollup drops a comment together with the import below it.
    return `${code.match(IMPORT)?.join("") ?? ""}\n${heading}\n\n${code.replace(IMPORT, "")}`;
  },
};

function withSuffix(name: string, suffix: string): string {
  const words = suffix.match(/\w+/g) ?? [];
  if (/^[A-Z_\d]+$/.test(name)) return [name, ...words].join("_").toUpperCase();
  return name + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** Where two files of a module use one name, Rollup writes `name$1`. This gives `nameInWalk`, for walk.ts. */
export function withoutNumberedNames(code: string): string {
  const sections = [...code.matchAll(SECTION)];
  let renamed = code;
  const declared = /(?<=^(?:const|let|class|(?:async )?function\*?) |^import .* as )(\w+)\$\d+\b/gm;
  for (const { 0: numbered, 1: name = "", index } of code.matchAll(declared)) {
    const from = / from '(.*)'/.exec(code.slice(index, code.indexOf("\n", index)))?.[1];
    const file = sections.findLast((section) => section.index < index)?.[1] ?? from ?? "";
    const { dir, name: stem } = path.parse(file);
    const better = [stem, path.basename(dir), `${path.basename(dir)} ${stem}`]
      .map((place) => withSuffix(name, `in ${place}`))
      .find((candidate) => !new RegExp(`\\b${candidate}\\b`).test(renamed));
    if (better) renamed = renamed.replace(new RegExp(`\\b${numbered.replace("$", "\\$")}\\b`, "g"), better);
  }
  return renamed;
}
