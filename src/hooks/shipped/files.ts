import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { packageFile } from "../../core/package-file.ts";
import { rememberedByText } from "../../core/remembered.ts";
import { filesAmongModules } from "./installed.ts";
import { MODULE_FOLDER } from "./layout.ts";

// Every path here is from a hooks folder, with `/`.

const SHIPPED = "dist/hooks";
/** It starts at the end of the name, which is rare in code, so the search skips nearly all of a file. */
const REQUIRED = /\.cjs["'](?<=(?<![\w.])(?:require|load)\(\s*["'](\.[\w./-]+\.cjs)["'])/g;

let listing: Set<string> | undefined;
const texts = new Map<string, string>();

/** The entries and modules that this package can put in a hooks folder. */
export function shippedPaths(): Set<string> {
  listing ??= new Set(
    [...readdirSync(packageFile(SHIPPED)), ...filesAmongModules(packageFile(SHIPPED))].filter((path) =>
      path.endsWith(".cjs"),
    ),
  );
  return listing;
}

export function shippedText(path: string): string | undefined {
  if (!shippedPaths().has(path)) return undefined;
  if (!texts.has(path)) texts.set(path, readFileSync(packageFile(`${SHIPPED}/${path}`), "utf8"));
  return texts.get(path);
}

export function isModule(path: string): boolean {
  return path.startsWith(`${MODULE_FOLDER}/`);
}

const requiredIn = rememberedByText((text) => Array.from(text.matchAll(REQUIRED), ([, name = ""]) => name));

/** Modules load the same few. */
const moduleAt = rememberedByText(posix.normalize);

/** The shared modules that `entries` load, at any depth. One that `read` lacks is listed too. */
export function modulesOf(entries: string[], read: (path: string) => string | null | undefined): string[] {
  const found = new Set(entries);
  for (const path of found) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    for (const required of requiredIn(read(path) ?? "")) {
      const module = moduleAt(folder + required);
      if (isModule(module)) found.add(module);
    }
  }
  return [...found].filter(isModule).sort();
}
