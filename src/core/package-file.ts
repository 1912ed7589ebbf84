import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ancestors } from "./real-paths.ts";

// Asking Node for the package by its name would load its whole resolver for ES modules.
const ROOT = ancestors(fileURLToPath(import.meta.url)).find((at) => existsSync(join(at, "package.json")));

/** A file that ships in this package. */
export function packageFile(path: string): string {
  if (ROOT === undefined) throw new Error("create-claude-agent has lost its package.json");
  return join(ROOT, path);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
}
