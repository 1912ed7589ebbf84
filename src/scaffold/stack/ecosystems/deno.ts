import { tableAt, textsIn } from "../formats.ts";
import { managerOf } from "../runners/packages.ts";
import { type Ecosystem, task } from "../toolchain.ts";
import { node } from "./node.ts";

const TASKS = [
  { ...task("test", "deno test"), adopts: /^(-A|--(allow|unstable)-[\w-]+)$/, trustsGuides: true },
  task("lint", "deno lint", "deno lint", "deno check"),
  task("lint", "deno fmt --check"),
  task("format", "deno fmt"),
  { job: "outdated" as const, run: "deno outdated", allow: ["deno outdated"] },
];

export const deno: Ecosystem = {
  manifests: /^deno\.jsonc?$/,
  extensions: node.extensions,
  testPaths: ["**/*{_,.}test.{ts,tsx,js,jsx,mjs}"],
  usual: { test: ["deno test", "deno task test"], lint: ["deno lint", "deno check"] },
  detect(folder, [file = ""]) {
    // Many npm packages keep one only to publish to JSR.
    const isLocked = managerOf(folder).manager === "deno";
    if (tableAt(folder.parsed("package.json", "JSON"), "scripts").test && !isLocked) return undefined;
    const manifest = folder.parsed(file, "JSONC");
    return {
      name: "deno",
      tasks: TASKS,
      testFramework: "Deno.test",
      formatter: { files: ["**/*.{ts,tsx,js,jsx,mjs,json,jsonc,md}"], command: ["deno", "fmt"] },
      isWorkspace: Boolean(manifest.workspace ?? manifest.workspaces),
      dependencies: textsIn(Object.values(tableAt(manifest, "imports"))),
    };
  },
};
