import type { Folder } from "../folder.ts";
import { tableAt } from "../formats.ts";
import { type Ecosystem, spare, type Tool, task, toolchainOf, unique } from "../toolchain.ts";

const SOURCE_TREE = /^\.\/(internal|pkg|cmd|src|app)\/\.\.\.$/;

/** CI may leave out the root, whose package embeds a front end that is not built, or the tests that need a cluster. */
function testedTrees(commands: string[][]): string | undefined {
  const runs = commands
    .filter(([program, verb]) => program === "go" && verb === "test")
    .map((words) => words.filter((word) => /^(\.|$)|\.\.\.$/.test(word)));
  const isEveryRun = runs.every((paths) => paths.length > 0 && paths.every((path) => SOURCE_TREE.test(path)));
  return runs[0] && isEveryRun ? ["go test", ...unique(runs.flat())].join(" ") : undefined;
}

const TOOLS: Tool[] = [
  {
    tasks: [
      { ...task("test", "go test ./...", "go test"), asInCi: testedTrees },
      task("build", "go build ./...", "go build"),
      task("lint", "go vet ./...", "go vet", "go build -o /dev/null"),
      spare(
        task("lint", "go test -c -o /dev/null", "go test -c -o /dev/null", "go test -tags=* -c -o /dev/null"),
      ),
      spare(task("lint", "staticcheck ./...", "staticcheck")),
      spare(task("lint", "gofumpt -l .", "gofumpt -l", "goimports -l")),
      task("format", "gofmt -w ."),
      task("audit", "govulncheck ./...", "govulncheck"),
      task("outdated", "go list -m -u all"),
    ],
    testFramework: "Go's testing package",
    formatter: { files: ["**/*.go"], command: ["gofmt", "-w"] },
  },
  { config: /^staticcheck\.conf$/, tasks: [task("lint", "staticcheck ./...", "staticcheck")] },
];

/** Whether the project's settings make a plain `golangci-lint run` rewrite files. */
export function golangciFixes(folder: Folder): boolean {
  return folder
    .lineage()
    .some((home) =>
      home
        .matching(/^\.golangci\.(ya?ml|toml|json)$/)
        .some(
          (name) =>
            /\bfix\b/.test(home.read(name)) &&
            tableAt(home.parsed(name, name.endsWith("toml") ? "TOML" : "YAML"), "issues").fix === true,
        ),
    );
}

export const go: Ecosystem = {
  manifests: /^go\.mod$/,
  extensions: ["go"],
  testPaths: ["**/*_test.go", "**/testdata/**"],
  usual: {
    test: ["go test"],
    build: ["go build"],
    lint: ["go vet", "go build -o /dev/null", "golangci-lint run"],
    audit: ["govulncheck"],
  },
  detect(folder) {
    const lint = task("lint", golangciFixes(folder) ? "golangci-lint run --fix=false" : "golangci-lint run");
    const tools = [...TOOLS, { config: /^\.golangci\./, tasks: [lint] }];
    return toolchainOf("go", tools, folder, folder.names("go.mod"));
  },
};
