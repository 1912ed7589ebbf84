import { fileURLToPath } from "node:url";

/** A file that ships in this package. This module sits one folder deep, in src/ and in dist/ alike. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
