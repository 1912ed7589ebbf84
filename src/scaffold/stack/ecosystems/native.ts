// Builds of C and C++ other than CMake's.
import { type Ecosystem, type Job, task } from "../toolchain.ts";
import { cmake } from "./cmake.ts";

const { extensions, testPaths } = cmake;

/** A line whose parts pass only as they stand. */
const steps = (job: Job, ...parts: string[]) => ({ job, run: parts.join(" && "), allow: parts });

export const meson: Ecosystem = {
  manifests: /^meson\.build$/,
  extensions,
  testPaths,
  usual: {},
  detect(folder) {
    const dependencies = folder.names("meson.build");
    // Without project() it is a part of another build.
    if (!dependencies.includes("project")) return undefined;
    const tasks = [
      steps("test", "meson setup build", "meson test -C build"),
      steps("build", "meson setup build", "meson compile -C build"),
    ];
    return { name: "meson", tasks, isWorkspace: true, dependencies };
  },
};

export const automake: Ecosystem = {
  manifests: /^configure\.ac$/,
  extensions,
  testPaths,
  usual: {},
  detect(folder) {
    if (!folder.has("Makefile.am")) return undefined;
    const tasks = [task("test", "make check"), steps("build", "make")];
    return { name: "automake", tasks, isWorkspace: true, dependencies: folder.names("configure.ac") };
  },
};
