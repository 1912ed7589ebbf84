import { shellQuote } from "../../../core/shell-quote.ts";
import type { Folder } from "../folder.ts";
import { tableAt, textsIn } from "../formats.ts";
import { type Ecosystem, type Task, type Tool, task, toolchainOf, unique } from "../toolchain.ts";

const SOLUTION = /\.slnx?$/;
const TARGET = /^\w[\w./-]*\.(sln[xf]?|\w*proj)$/;
const FRAMEWORKS: Tool[] = [
  { dependency: /^xunit/i, testFramework: "xUnit" },
  { dependency: /^nunit/i, testFramework: "NUnit" },
  { dependency: /^mstest/i, testFramework: "MSTest" },
];
const CSHARPIER: Tool = {
  config: /^\.csharpier/,
  formatter: { files: ["**/*.cs"], command: ["dotnet", "csharpier", "format"] },
};

function usesTestingPlatform(folder: Folder): boolean {
  const settings = folder
    .lineage()
    .find((home) => home.has("global.json"))
    ?.parsed("global.json", "JSONC");
  return tableAt(settings, "test").runner === "Microsoft.Testing.Platform";
}

const optionFor = (target: string) => (/\.sln[xf]?'?$/.test(target) ? "--solution" : "--project");

/** The one solution, or else the one project, that CI tests. */
function testedIn(commands: string[][]): string | undefined {
  const runs = commands.filter(([program, verb]) => program === "dotnet" && verb === "test");
  const targets = runs.map(
    (words) => words.map((word) => word.replace(/^\.\//, "")).find((word) => TARGET.test(word)) ?? "",
  );
  const solutions = targets.filter((target) => optionFor(target) === "--solution");
  const [only, ...others] = unique(solutions.length > 0 ? solutions : targets);
  return only && others.length === 0 ? `dotnet test ${optionFor(only)} ${only}` : undefined;
}

function testTask(folder: Folder, target: string): Task {
  // That runner refuses a solution or a project as an operand.
  if (usesTestingPlatform(folder))
    return {
      ...task("test", `dotnet test${target && ` ${optionFor(target)}${target}`}`, "dotnet test"),
      asInCi: testedIn,
    };
  return {
    ...task("test", `dotnet test${target}`, "dotnet test"),
    // A solution in quotes is no one word to replace.
    adoptsIfAlways: target.includes("'") ? undefined : TARGET,
    wholeIfHas: /\.sln[xf]?$/,
  };
}

const tools = (folder: Folder, target: string): Tool[] => [
  CSHARPIER,
  {
    tasks: [
      testTask(folder, target),
      task("build", `dotnet build${target}`, "dotnet build"),
      task(
        "lint",
        `dotnet format --verify-no-changes${target}`,
        "dotnet format --verify-no-changes",
        "dotnet build",
      ),
      task("format", `dotnet format${target}`),
      task("audit", `dotnet list${target} package --vulnerable`),
      task("outdated", `dotnet list${target} package --outdated`),
    ],
    // With --folder it loads no project, and takes a second where the full form takes many.
    formatter: { files: ["**/*.cs"], command: ["dotnet", "format", "whitespace", "--folder", "--include"] },
  },
  ...FRAMEWORKS,
];

export const dotnet: Ecosystem = {
  manifests: /^\w[^`*]*\.(slnx?|[cf]sproj|vbproj)$/,
  extensions: ["cs", "fs", "vb"],
  testPaths: ["**/*{Tests,.Test}/**", "**/*{Test,Tests}.{cs,fs,vb}"],
  usual: { test: ["dotnet test"], build: ["dotnet build"], lint: ["dotnet format --verify-no-changes"] },
  detect(folder, names) {
    // A project's folder is often named like its file.
    const manifests = names.filter((name) => folder.has(name));
    if (manifests.length === 0) return undefined;

    const solutions = manifests.filter((name) => SOLUTION.test(name));
    const packages = [
      ...manifests.filter((name) => !SOLUTION.test(name)),
      "Directory.Packages.props",
    ].flatMap((name) => textsIn(folder.parsed(name, "XML").values));
    // Given several, dotnet refuses to choose. The shortest name is the whole, the others its variants.
    const tests = manifests.filter((name) => /tests?\./i.test(name));
    const [main = ""] = ([solutions, tests].find((some) => some.length > 0) ?? manifests).toSorted(
      (a, b) => a.length - b.length,
    );
    const toolchain = toolchainOf(
      "dotnet",
      tools(folder, manifests.length > 1 ? ` ${shellQuote(main)}` : ""),
      folder,
      packages,
    );
    return { ...toolchain, isWorkspace: solutions.length > 0 };
  },
};
