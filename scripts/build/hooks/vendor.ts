import { rolldown } from "rolldown";
import { unicodeEscape } from "../../../src/core/unicode-escape.ts";
import { MODULE_FOLDER } from "../../../src/hooks/shipped/layout.ts";
import { licenceNotices } from "../licences.ts";

/** The names that the hooks import, by specifier. */
export type VendorUses = Map<string, Set<string>>;

/** A bundler cannot tell that a part of a CommonJS package is never called. This one serves `picomatch.scan`. */
const UNUSED = /picomatch[\\/]lib[\\/]scan\.js$/;

/** One module a package. */
export function vendorPath(specifier: string): string {
  return `${MODULE_FOLDER}/vendor/${specifier.replace(/^@(.*?)\//, "$1-").replace(/\/.*/, "")}.cjs`;
}

/** One wider character doubles the memory that V8 takes for a whole file, and the time to read it. */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, unicodeEscape);
}

/** What the hooks use of one package, unminified, under its licence. `inputs` are the files in it. */
export async function vendorModule(file: string, uses: VendorUses) {
  const exports = [...uses]
    .filter(([specifier]) => vendorPath(specifier) === file)
    .map(([specifier, names]) => `export { ${[...names].sort()} } from "${specifier}";`);
  const bundle = await rolldown({
    input: "uses",
    platform: "node",
    // A UMD build hides its own `require` calls from the bundler.
    resolve: { mainFields: ["module", "main"] },
    experimental: { attachDebugInfo: "none" },
    plugins: [
      {
        name: "uses",
        resolveId: (id) => (id === "uses" ? id : null),
        load: (id) =>
          id === "uses" ? exports.sort().join("\n") : UNUSED.test(id) ? "module.exports = undefined;" : null,
      },
    ],
  });
  const [{ code, moduleIds: inputs }] = (await bundle.generate({ format: "cjs", comments: false })).output;
  const notices = (await licenceNotices(inputs)).replaceAll("*/", "* /").replace(/ +$/gm, "");
  return { file, code: `/*\n${notices}\n*/\n\n${inAscii(code)}`, inputs };
}
