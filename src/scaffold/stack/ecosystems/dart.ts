import { tableAt } from "../formats.ts";
import { melos } from "../runners/declared.ts";
import { type Ecosystem, spare, type Tool, task, toolchainOf } from "../toolchain.ts";

const FORMAT_CHECK = "dart format --output=none --set-exit-if-changed";

const FORMAT_CHECKS = [FORMAT_CHECK, ...["-o none", "--output none"].map((none) => `dart format ${none}`)];

const tools = (sdk: string, test: string, hasTests: boolean): Tool[] => [
  {
    tasks: [
      { ...task("test", test, test, `${sdk} test`), isSpare: !hasTests },
      task("lint", `${sdk} analyze`),
      spare(task("lint", "dart analyze")),
      task("lint", `${FORMAT_CHECK} .`, ...FORMAT_CHECKS),
      task("format", "dart format ."),
      task("outdated", `${sdk} pub outdated`),
    ],
    testFramework: sdk === "dart" ? "package:test" : "flutter_test",
    formatter: { files: ["**/*.dart"], command: ["dart", "format"] },
  },
  {
    config: /^\.fvmrc$/,
    tasks: [spare(task("test", `fvm ${sdk} test`)), spare(task("lint", `fvm ${sdk} analyze`))],
  },
];

export const dart: Ecosystem = {
  manifests: /^(pubspec|melos)\.yaml$/,
  extensions: ["dart"],
  testPaths: ["**/*_test.dart", "**/integration_test/**"],
  usual: { test: ["dart test", "flutter test"], lint: ["dart analyze", "flutter analyze"] },
  detect(folder) {
    const packagesIn = (home = folder) =>
      ["dependencies", "dev_dependencies"].flatMap((key) =>
        Object.keys(tableAt(home.parsed("pubspec.yaml", "YAML"), key)),
      );
    const isWorkspace = melos.read(folder) !== undefined;
    const homes = isWorkspace ? [folder, ...folder.glob("*"), ...folder.glob("*/*")] : [folder];
    const sdk = homes.some((home) => packagesIn(home).includes("flutter")) ? "flutter" : "dart";
    const test = isWorkspace ? `melos exec --dir-exists=test -- ${sdk} test` : `${sdk} test`;
    // In the root of a pub workspace, `dart test` runs none of its packages' tests.
    const hasTests =
      isWorkspace || folder.folders.includes("test") || !folder.parsed("pubspec.yaml", "YAML").workspace;
    return {
      ...toolchainOf(isWorkspace ? "melos" : sdk, tools(sdk, test, hasTests), folder, packagesIn()),
      isWorkspace,
    };
  },
};
