// A larger young heap, which package.json asks for, spares the build much of its garbage collection.
import { fs } from "zx";
import { buildCli, buildLibrary } from "./build/bundles.ts";
import { buildHooks } from "./build/hooks.ts";
import { writeLicences } from "./build/licences.ts";

// Declarations are slow to make, so only prepare.ts makes them, and they survive this.
for (const name of await fs.readdir("dist").catch(() => [])) {
  if (name !== "types") await fs.remove(`dist/${name}`);
}
const inputs = await Promise.all([buildCli(), buildHooks(), buildLibrary()]);
await writeLicences(inputs.flat());
