import { isBuiltin } from "node:module";
import { path } from "zx";
import { MODULE_FOLDER } from "../../../src/hooks/shipped/layout.ts";
import { isOnCall } from "./on-call.ts";
import { type VendorUses, vendorPath } from "./vendor.ts";

// Rollup writes each import and export on a line of its own.
const IMPORT = /^(import|export) (?:(.+) from )?'(.+)';$/gm;
const LATE_IMPORT = /\bimport\('([^']+)'\)/g;
const EXPORT = /^export \{(.*)\};$/gm;

/**
 * Turns a module that Rollup wrote into CommonJS as a person would write it. Node starts that faster.
 * Adds what the module takes from each package to `uses`. `load` names the function that loads our files.
 */
export function toCommonJs(code: string, file: string, uses: VendorUses, load: string): string {
  const fromHere = (module: string) => `./${path.posix.relative(path.posix.dirname(file), module)}`;
  const later = (_: string, module: string) =>
    `Promise.resolve(${load}("${module.startsWith(".") ? module : fromHere(module)}"))`;
  function required(_: string, verb: string, bindings: string | undefined, specifier: string): string {
    // A file that only imports for its effect is loaded by the one that uses it.
    if (!bindings) return "";
    const named = /\{(.*)\}/.exec(bindings)?.[1]?.split(",") ?? [];
    const namespace = /\* as (\S+)/.exec(bindings)?.[1];
    const whole = /^[\w$]+/.exec(bindings)?.[0];
    const pattern = named.map((binding) => binding.trim().replace(" as ", ": "));
    let call = `${isBuiltin(specifier) ? "require" : load}("${specifier}")`;
    const wholes = [namespace, whole];

    if (!isBuiltin(specifier) && !specifier.startsWith(".")) {
      const members = namespace
        ? code.match(new RegExp(`(?<=(?<![\\w$])${namespace}\\.)\\w+(?=\\s*\\()`, "g"))
        : [];
      const names = [...pattern.map((binding) => binding.replace(/:.*/, "")), ...(members ?? [])];
      if (whole) names.push(`default as ${whole}`);
      if (whole) pattern.push(wholes.pop() ?? "");
      uses.set(specifier, new Set([...(uses.get(specifier) ?? []), ...names]));
      call = `${load}("${fromHere(vendorPath(specifier))}")`;
    }
    if (isOnCall(specifier)) call = `onCall(() => ${call})`;
    if (verb === "export") return `const { ${pattern} } = ${call};\n\nmodule.exports = { ${pattern} };`;
    const targets = [...wholes, pattern.length > 0 && `{ ${pattern} }`].filter(Boolean);
    return targets.map((target) => `const ${target} = ${call};`).join("\n");
  }
  const exported = (_: string, names: string) =>
    `module.exports = {${names.replace(/(\S+) as ([\w$]+)/g, "$2: $1")}};`;
  const helper = `const { onCall } = ${load}("${fromHere(`${MODULE_FOLDER}/runtime.cjs`)}");\n`;
  return code
    .replace(IMPORT, required)
    .replace(/^(?=const .* = onCall\()/m, helper)
    .replace(EXPORT, exported)
    .replace(LATE_IMPORT, later);
}
