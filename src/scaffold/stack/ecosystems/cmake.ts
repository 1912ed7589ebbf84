import type { Folder } from "../folder.ts";
import { type Ecosystem, type Tool, task, toolchainOf, unique } from "../toolchain.ts";

const STEPS = ["cmake -B build", "cmake -S . -B build", "cmake --build build"];
/** A switch for the project's own tests, which is often off. */
const TEST_SWITCH = /^(\w+_)?(BUILD|ENABLE|WITH)_?(UNIT_?)?TEST(S|ING)?$|^[^\W_]+_(UNIT_?)?TEST(S|ING)?$/i;
/** Its name, and for a dependent one the condition under which it counts. */
const OPTION = /^[ \t]*\w*option\s*\(\s*(\w+)\s+(?:"[^"]*"\s+\w+\s+"([^"]*)")?/gim;

/** A path of one step is the project's own part; a longer one may be a vendored library. */
const BROUGHT_IN = /^[ \t]*(add_subdirectory|include)\s*\(\s*([\w-]+(?:\/[\w-]+\.cmake)?)\s*\)/gim;

/** The switches for tests, and those of the project's own on which they depend. */
function testSwitches(text: string): string[] {
  const options = new Map(
    [...text.matchAll(OPTION)].map(([, name = "", condition = ""]) => [name, condition]),
  );
  const isOff = (name: string) => new RegExp(`\\(\\s*${name}\\s+"[^"]*"\\s*(OFF\\s*)?\\)`).test(text);
  const named = [...options.keys()].filter((name) => TEST_SWITCH.test(name));
  // Some projects build their tests only in a mode for their own developers.
  if (named.length === 0) return [...options.keys()].filter((name) => /_DEVELOPER_MODE$/.test(name));
  // Beside FOO_BUILD_TESTS, a FUZZ_TESTS is something more.
  const plain = named.filter((name) => /BUILD|ENABLE|WITH/i.test(name));
  return unique(
    (plain.length > 0 ? plain : named.slice(0, 1)).flatMap((name) => [
      ...(options.get(name) ?? "").split(";").filter((each) => options.has(each) && isOff(each)),
      name,
    ]),
  );
}

/** Where the top file has none, they may be in the files that it brings in. */
function switchesOf(folder: Folder): string[] {
  const text = folder.read("CMakeLists.txt");
  const own = testSwitches(text);
  if (own.length > 0) return own;
  const parts = [...text.matchAll(BROUGHT_IN)].flatMap(([, verb = "", path = ""]) =>
    folder.readAt(/^include$/i.test(verb) ? path : `${path}/CMakeLists.txt`),
  );
  return unique(unique(parts).flatMap(testSwitches));
}

function tasksWith(switches: string[], isSpare: boolean): Tool {
  const configure = ["cmake -B build", ...switches.map((name) => `-D${name}=ON`)].join(" ");
  // CTest builds nothing, and would pass on yesterday's binaries or on none.
  const test = `${configure} && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error`;
  return {
    tasks: [
      { ...task("test", test, "ctest", configure, ...STEPS), isSpare },
      task("build", "cmake -B build && cmake --build build", ...STEPS),
    ],
  };
}

const TOOLS: Tool[] = [
  { dependency: /^(gtest|googletest)/i, testFramework: "GoogleTest" },
  { dependency: /^catch2/i, testFramework: "Catch2" },
  {
    config: /^[._]clang-format$/,
    formatter: { files: ["**/*.{c,cc,cpp,cxx,h,hh,hpp}"], command: ["clang-format", "-i"] },
  },
];

export const cmake: Ecosystem = {
  manifests: /^CMakeLists\.txt$/,
  extensions: ["c", "cc", "cpp", "cxx", "h", "hpp"],
  testPaths: ["**/*{_,-}{test,tests,unittest}.{c,cc,cpp}"],
  usual: { test: ["ctest"], build: STEPS },
  detect(folder) {
    const names = folder.names("CMakeLists.txt");
    // Without project() it is a part of another build.
    if (!names.some((name) => name.toLowerCase() === "project")) return undefined;
    // Of two builds, one is often there only to compile.
    const isSecond =
      folder.has("Makefile.am", "meson.build") &&
      !names.some((name) => /^(enable_testing|ctest)$/i.test(name));
    return {
      ...toolchainOf("cmake", [tasksWith(switchesOf(folder), isSecond), ...TOOLS], folder, names),
      isWorkspace: true,
    };
  },
};
