// npm runs this twice for an install from git, and again for `npm pack` or `npx` in a clone.
import { execa } from "execa";
import { ifStale } from "./build/if-stale.ts";

const run = execa({ preferLocal: true, stdio: "inherit" });

await Promise.all([
  ifStale("dist/types", () => run`tsc -p tsconfig.types.json`),
  ifStale("dist", () => import("./build.ts")),
]);
