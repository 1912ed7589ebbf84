import { type Ecosystem, task, when } from "../toolchain.ts";

export const go: Ecosystem = {
  testPaths: ["**/*_test.go", "**/testdata/**"],
  usual: {
    test: ["go test"],
    build: ["go build"],
    lint: ["go vet", "golangci-lint run"],
    audit: ["govulncheck"],
  },
  detect(folder) {
    if (!folder.has("go.mod")) return undefined;
    return {
      name: "go",
      tasks: [
        task("test", "go test ./...", "go test"),
        task("build", "go build ./...", "go build"),
        task("lint", "go vet ./...", "go vet"),
        ...when(folder.matching(/^\.golangci\./).length > 0, task("lint", "golangci-lint run")),
        task("format", "gofmt -w ."),
        task("audit", "govulncheck ./...", "govulncheck"),
        task("outdated", "go list -m -u all"),
      ],
      testFramework: "Go's testing package",
      formatter: { files: ["**/*.go"], command: ["gofmt", "-w"] },
      manifest: folder.read("go.mod"),
    };
  },
};
