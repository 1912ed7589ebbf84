import type { Folder } from "../folder.ts";
import { type Ecosystem, spare, type Tool, task, toolchainOf, unique, when } from "../toolchain.ts";

const STEPS = ["cmake -B build", "cmake -S . -B build", "cmake --build build"];
/** A switch for the project's own tests, which is often off. */
const TEST_SWITCH = /^(\w+_)?(BUILD|ENABLE|WITH)_?(UNIT_?)?TEST(S|ING)?$|^([^\W_]+_)?(UNIT_?)?TEST(S|ING)?$/i;
/** Its name, and for a dependent one the condition under which it counts. */
const OPTION = /^[ \t]*\w*option\s*\(\s*(\w+)\s+(?:"[^"]*"\s+\w+\s+"([^"]*)")?/gim;

/** A path of one step is the project's own part; a longer one may be a vendored library. */
const BROUGHT_IN = /^[ \t]*(add_subdirectory|include)\s*\(\s*([\w-]+(?:\/[\w-]+\.cmake)?)\s*\)/gim;

const USES_CTEST = /^[ \t]*(enable_testing|add_test|include\s*\(\s*CTest)\b/im;
/** Where the build leaves it, which CI then runs in place of CTest. */
const TEST_PROGRAM = /^(\.\/)?(build\/([\w-]+\/)*[\w-]*|bin\/[\w-]+[_-])[tT]ests?$/;
const CUSTOM_TARGET = /^[ \t]*add_custom_target\s*\(\s*([\w-]+)([^()]*)/gim;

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

/** The text of the top file, and then of those that it brings in. */
function listsOf(folder: Folder): string[] {
  const top = folder.read("CMakeLists.txt");
  const parts = [...top.matchAll(BROUGHT_IN)].map(([, verb = "", path = ""]) =>
    /^include$/i.test(verb)
      ? folder.readAt(path) || folder.readAt(`cmake/${path}.cmake`)
      : folder.readAt(`${path}/CMakeLists.txt`),
  );
  return unique([top, ...parts]);
}

/** A target of the project's own that runs its tests, where CTest alone does not know them or finds them unbuilt. */
function testTarget(text: string): string | undefined {
  const isNeeded = !USES_CTEST.test(text);
  return [...text.matchAll(CUSTOM_TARGET)].find(([, name = "", body = ""]) =>
    name === "check"
      ? /\bctest\b|CMAKE_CTEST_COMMAND/.test(body) || (isNeeded && /\bCOMMAND\s+\S*test/.test(body))
      : isNeeded && /^run[_-]?(unit[_-]?)?tests?$/.test(name),
  )?.[1];
}

function tasksWith([top = "", ...parts]: string[], isSpare: boolean): Tool {
  const own = testSwitches(top);
  const switches = own.length > 0 ? own : unique(parts.flatMap(testSwitches));
  const configure = ["cmake -B build", ...switches.map((name) => `-D${name}=ON`)].join(" ");
  const text = [top, ...parts].join("\n");
  const target = testTarget(text);
  const asInCi = (commands: string[][]) => {
    const programs = unique(commands.flatMap(([program = ""]) => TEST_PROGRAM.exec(program)?.[0] ?? []));
    return programs[0] && [configure, "cmake --build build", ...programs].join(" && ");
  };
  // CTest builds nothing, and would pass on yesterday's binaries or on none.
  const test = target
    ? `cmake --build build --target ${target}`
    : "cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error";
  return {
    tasks: [
      {
        ...task("test", `${configure} && ${test}`, "ctest", configure, ...STEPS, ...when(target, test)),
        isSpare,
        ...(!target && !USES_CTEST.test(text) && { asInCi }),
      },
      task("build", "cmake -B build && cmake --build build", ...STEPS),
    ],
  };
}

const TOOLS: Tool[] = [
  { dependency: /^(gtest|googletest)/i, testFramework: "GoogleTest" },
  { dependency: /^catch2/i, testFramework: "Catch2" },
  {
    config: /^[._]clang-format$/,
    tasks: [spare(task("lint", "clang-format --dry-run", "clang-format --dry-run", "clang-format -n"))],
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
      ...toolchainOf("cmake", [tasksWith(listsOf(folder), isSecond), ...TOOLS], folder, names),
      isWorkspace: true,
    };
  },
};
