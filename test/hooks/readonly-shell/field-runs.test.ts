import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readJsonLines, SHARED, scratch } from "../../support/scratch.ts";
import { blockedOf, passedOf } from "./cases.ts";

const json = JSON.stringify;
const GO = {
  "go.mod": "module a\n",
  ".golangci.yaml": "",
  "cmd/a/main.go": "package main\n",
  "internal/b/b.go": "package b\n",
};
const MISE = `[tasks]
test = "go test ./..."
"test:ci" = "go test -race ./..."
"test:integration" = "QUIET=1 go test -tags=integration ./it/..."
lint = "golangci-lint run ./..."
dup = "golangci-lint run --enable-only dupl ./..."
fmt = "gofmt -w ."
build = "go build -o a ./cmd/a"
`;

/** For each source of commands, a repo of the same shape. */
const REPOS = {
  "entireio/cli": {
    ...GO,
    "mise.toml": MISE,
    "cmd/entire/main.go": "package main\n",
    "cmd/entire/cli/strategy/a.go": "package strategy\n",
  },
  "entireio/git-sync": { ...GO, "mise.toml": MISE },
  "sam-fakhreddine/wfc": {
    "pyproject.toml": '[project.optional-dependencies]\ndev = ["pytest", "black", "ruff"]\n',
    "uv.lock": "",
  },
  "hutusi/amytis": {
    "package.json": json({
      packageManager: "bun@1.3.0",
      scripts: {
        "build:dev": "bun scripts/assets.ts && next build",
        validate: "bun run lint && bun run test && bun run build:dev",
        lint: "eslint",
        test: "bun test",
        "test:unit": "bun test src",
        "test:int": "bun test tests/integration",
      },
      devDependencies: { eslint: "9", typescript: "5", "@playwright/test": "1" },
    }),
    "packages/create-amytis/package.json": "{}",
  },
  "desplega-ai/agent-swarm": {
    "package.json": json({ scripts: { "tsc:check": "bun tsc --noEmit", lint: "biome check src" } }),
    "bun.lock": "",
    "ui/package.json": json({ scripts: { lint: "biome check ." } }),
    "ui/pnpm-lock.yaml": "",
  },
  "Safecast/safecast-map-MCP": { "go/go.mod": "module a\n", "go/cmd/mcp-server/main.go": "package main\n" },
};

/** These are builds: each leaves a program in the repo. */
const BUILDS = ["real-s135", "real-s143", "real-s167", "real-s796"];

describe.skipIf(!SHARED)("the refuter, on commands from the field", () => {
  test.each(Object.entries(REPOS))(
    "%s: tests, lint and type checks pass, and no write",
    async (source, files) => {
      const repo = scratch(files, { name: "code/org/repo" });
      // One command goes to a checkout nearby.
      repo.write("../../go-git/.git/HEAD", "");
      await repo.cli(["refuter"]);
      const { policy } = JSON.parse(repo.read(".claude/hooks/agents/refuter/readonly-shell.json"));
      const rows = readJsonLines(join(SHARED, "guard/real-commands.jsonl")).filter(
        (row) => row.source === source,
      );
      const commandsOf = (isWanted) => rows.filter(isWanted).map(({ command }) => command);
      const checks = commandsOf(({ id, label }) => label === "run" && !BUILDS.includes(id));
      const writes = commandsOf(
        ({ id, label }) => ["write", "destructive"].includes(label) || BUILDS.includes(id),
      );
      expect(blockedOf(checks, { ...policy, cwd: repo.project })).toEqual([]);
      expect(passedOf(writes, { ...policy, cwd: repo.project })).toEqual([]);
    },
  );
});
