import { bundler } from "./bundler.ts";
import { cargo } from "./cargo.ts";
import { cmake } from "./cmake.ts";
import { composer } from "./composer.ts";
import { dart } from "./dart.ts";
import { deno } from "./deno.ts";
import { dotnet } from "./dotnet.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./jvm.ts";
import { mix } from "./mix.ts";
import { automake, meson } from "./native.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import { swift } from "./swift.ts";

/**
 * The order decides where source files do not: a package.json beside another manifest is often only
 * tooling, and a pom.xml beside a Gradle build only for publishing.
 */
// biome-ignore format: a table
export const ECOSYSTEMS = [
  go, cargo, dotnet, mix, composer, dart, swift, gradle, maven, python, bundler, deno, node, cmake, meson, automake,
];
