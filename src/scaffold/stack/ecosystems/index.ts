import { bundler } from "./bundler.ts";
import { cargo } from "./cargo.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./jvm.ts";
import { make } from "./make.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";

/** A Makefile comes first: where there is one, it is how the team runs the rest. */
export const ECOSYSTEMS = [make, node, python, go, cargo, bundler, maven, gradle];
