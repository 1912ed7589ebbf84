import { type Ecosystem, spare, type Tool, task, toolchainOf } from "../toolchain.ts";

const formats = (...command: string[]) => ({ files: ["**/*.swift"], command });

const TOOLS: Tool[] = [
  { tasks: [task("build", "swift build"), spare(task("lint", "swift build"))] },
  {
    config: /^\.swiftlint\.ya?ml$/,
    tasks: [
      {
        job: "lint",
        run: "swiftlint lint",
        allow: ["swiftlint lint *", "swiftlint", "swiftlint --strict *", "swiftlint --quiet *"],
      },
    ],
  },
  {
    config: /^\.swiftformat$/,
    tasks: [task("lint", "swiftformat --lint .", "swiftformat --lint"), task("format", "swiftformat .")],
    formatter: formats("swiftformat"),
  },
  {
    config: /^\.swift-format$/,
    tasks: [
      task("lint", "swift format lint -r .", "swift format lint", "swift-format lint"),
      task("format", "swift format -i -r ."),
    ],
    formatter: formats("swift", "format", "-i"),
  },
];

export const swift: Ecosystem = {
  manifests: /^Package\.swift$/,
  extensions: ["swift"],
  testPaths: ["**/Tests/**", "**/*Tests.swift"],
  usual: { test: ["swift test"], build: ["swift build"] },
  detect(folder) {
    const names = folder.names("Package.swift");
    // Many packages keep their tests in an Xcode project.
    const isSpare = names.includes("targets") && !names.some((name) => name.endsWith("testTarget"));
    return toolchainOf(
      "swift",
      [{ tasks: [{ ...task("test", "swift test"), isSpare }] }, ...TOOLS],
      folder,
      names,
    );
  },
};
