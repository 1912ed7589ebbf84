import { shellQuote } from "../../../core/shell-quote.ts";
import { textsIn } from "../formats.ts";
import { type Ecosystem, type Tool, task, toolchainOf } from "../toolchain.ts";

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

const tools = (target: string): Tool[] => [
  CSHARPIER,
  {
    tasks: [
      // A solution in quotes is no one word to replace.
      {
        ...task("test", `dotnet test${target}`, "dotnet test"),
        adoptsIfAlways: target.includes("'") ? undefined : TARGET,
        wholeIfHas: /\.sln[xf]?$/,
      },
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
      tools(manifests.length > 1 ? ` ${shellQuote(main)}` : ""),
      folder,
      packages,
    );
    return { ...toolchain, isWorkspace: solutions.length > 0 };
  },
};
