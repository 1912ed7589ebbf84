import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inProcess } from "../../support/plan.ts";
import { scratch } from "../../support/scratch.ts";
import { blockedOf, FIXTURES, passedOf } from "./cases.ts";

const PACKAGE = JSON.stringify({
  workspaces: ["packages/*"],
  scripts: {
    test: "vitest run",
    "test:unit": "vitest run test/unit",
    build: "tsc",
    lint: "eslint .",
    typecheck: "tsc --noEmit",
    format: "prettier --write .",
    "format:check": "prettier --check .",
  },
  devDependencies: { vitest: "1", eslint: "9", typescript: "5", prettier: "3" },
});
const PYPROJECT = '[project]\ndependencies = ["pytest", "ruff", "mypy"]\n';
const STACKS = {
  node: { "package.json": PACKAGE, "package-lock.json": "{}" },
  pnpm: { "package.json": PACKAGE, "pnpm-lock.yaml": "" },
  py: { "pyproject.toml": PYPROJECT },
  uv: { "pyproject.toml": PYPROJECT, "uv.lock": "" },
  go: { "go.mod": "module x\n" },
  rust: { "Cargo.toml": '[package]\nname = "x"\n' },
  mvn: { "pom.xml": "<project/>" },
  gradle: { "build.gradle": "", gradlew: "" },
  make: { Makefile: "build:\ntest:\nlint:\n" },
  ruby: { Gemfile: 'gem "rspec"\n' },
};

/** The commands under each `# <stack> <agent>` heading of a fixture. */
function sections(file, stack) {
  const all = readFileSync(join(FIXTURES, file), "utf8").split(/^# /m).slice(1);
  return all
    .map((section) => section.trim().split(/\r?\n/))
    .filter(([heading]) => heading.startsWith(`${stack} `))
    .map(([heading, ...commands]) => ({ agent: heading.split(" ")[1], commands }));
}

test.each(Object.keys(STACKS))(
  "on %s, the generated policies pass the work and nothing else",
  async (stack) => {
    const repo = scratch(STACKS[stack]);
    const [passes, blocks] = ["stack-passes.txt", "stack-blocks.txt"].map((file) => sections(file, stack));
    await inProcess(repo).add(...new Set([...passes, ...blocks].map(({ agent }) => agent)));
    const policyOf = (agent) =>
      JSON.parse(repo.read(`.claude/hooks/agents/${agent}/readonly-shell.json`)).policy;
    const faults = (found, some) =>
      some.flatMap(({ agent, commands }) => found(commands, { ...policyOf(agent), cwd: repo.project }));
    expect(passes).not.toEqual([]);
    expect(faults(blockedOf, passes)).toEqual([]);
    expect(faults(passedOf, blocks)).toEqual([]);
  },
);

test("a denial covers every spelling that an allowance does", () => {
  const policy = { allow: ["npm run test* *", "mvn * *"], deny: ["npm run test:e2e *", "mvn deploy *"] };
  const denied = ["npm -s run test:e2e", "npm run-script -s test:e2e", "mvn -q test deploy"];
  expect(passedOf(denied, policy)).toEqual([]);
  expect(blockedOf(["npm -s run test:unit", "mvn -q test"], policy)).toEqual([]);
});
