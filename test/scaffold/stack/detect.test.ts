import { expect, test } from "vitest";
import { defaultBranch } from "../../../src/scaffold/stack/default-branch.ts";
import { detectStack } from "../../../src/scaffold/stack/detect.ts";
import { scratch } from "../../support/scratch.ts";
import { STACKS } from "../../support/stacks.ts";

const detect = (files) => detectStack(scratch(files, { git: false }).project);
const withScripts = (scripts, extra) => JSON.stringify({ scripts, ...extra });

test.each(Object.entries(STACKS))("%s is read alike with a BOM and CRLF line ends", (_, { files }) => {
  const saved = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  expect(detect(Object.fromEntries(saved))).toEqual(detect(files));
});

test("scripts that rewrite files, and npm's placeholder, are not offered to a read-only agent", () => {
  const scripts = {
    test: 'echo "Error: no test specified" && exit 1',
    "test:update": "jest -u",
    "test:unit": "jest",
    lint: "eslint --fix .",
    "lint:$(id)": "x",
  };
  const { commands, patterns } = detect({ "package.json": withScripts(scripts) });
  expect(commands).toMatchObject({ test: ["npm run test:unit"], lint: [] });
  expect(patterns.test).toEqual(["npm run test:unit *"]);
});

test("a workspace's root speaks for its members, also when it has no tests of its own", () => {
  const members = {
    "pnpm-workspace.yaml": "packages: [packages/*]",
    "packages/a/package.json": withScripts({ test: "x" }),
  };
  expect(detect({ ...members, "package.json": withScripts({ test: "x" }) }).commands.test).toEqual([
    "pnpm test",
  ]);
  expect(detect({ ...members, "package.json": "{}" }).commands).toMatchObject({
    test: ["pnpm -r run test"],
    audit: ["pnpm audit"],
  });
});

test("a folder's name stays one word, and other people's code is passed over", () => {
  const files = { "a;touch $(x)/go.mod": "", "-rf/go.mod": "", "b`id`/go.mod": "", "vendor/c/go.mod": "" };
  expect(detect(files).commands.test).toEqual([
    "(cd ./-rf && go test ./...)",
    "(cd 'a;touch $(x)' && go test ./...)",
  ]);
});

test("a broken manifest is named", () => {
  expect(detect({ "web/package.json": "{," }).problems).toEqual([
    expect.stringContaining("web/package.json is not valid JSON"),
  ]);
});

test("databases come from drivers and containers", () => {
  const files = {
    "package.json": '{"dependencies":{"pg":"8"}}',
    "compose.yaml": "image: mariadb",
    ".env": "sqlite",
  };
  expect(detect(files).databases).toEqual(["postgres", "mysql"]);
});

test("the default branch is the remote's, else a usual name, else the current one", () => {
  const repo = scratch();
  repo.git("checkout", "-qb", "release");
  repo.git("commit", "--allow-empty", "-qm", "start");
  expect(defaultBranch(repo.project)).toBe("release");
  expect(defaultBranch(repo.project, "recorded")).toBe("recorded");
  repo.git("branch", "master");
  expect(defaultBranch(repo.project)).toBe("master");
  repo.git("update-ref", "refs/remotes/origin/team/stable", "HEAD");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/team/stable");
  expect(defaultBranch(repo.project)).toBe("origin/team/stable");
  expect(defaultBranch(repo.project, "team/stable")).toBe("team/stable");
  repo.git("branch", "team/stable");
  expect(defaultBranch(repo.project)).toBe("team/stable");
});

test("a package of a monorepo has the monorepo's package manager", () => {
  const repo = scratch({ "pnpm-lock.yaml": "", "a/b/c/d/package.json": withScripts({ test: "x" }) });
  expect(detectStack(repo.path("a/b/c/d")).commands).toMatchObject({
    test: ["pnpm test"],
    audit: ["pnpm audit"],
  });
});

test.each([
  ["jest --watch", "npx jest"],
  ["jest --watchAll", "npx jest"],
  ["jest --ci -u", "npx jest"],
  ["jest --watchAll=false", "npm test"],
])("with the test script %j, a read-only agent runs %s", (script, run) => {
  const manifest = withScripts({ test: script }, { devDependencies: { jest: "29" } });
  expect(detect({ "package.json": manifest }).jobs.test.readOnly).toMatchObject([{ run }]);
});

test.each([
  [
    { "requirements/base.txt": "django", "requirements/dev-requirements.txt": "pytest", "manage.py": "" },
    "pytest",
  ],
  [{ "manage.py": "" }, "python manage.py test"],
  [{ "pytest.ini": "" }, "pytest"],
])("a Python project with no manifest at its root is still found: %j", (files, run) => {
  expect(detect(files).commands.test).toEqual([run]);
});

test("a Gemfile that only brings a tool has no tests", () => {
  expect(detect({ "ios/Gemfile": 'gem "cocoapods"' }).commands.test).toEqual([]);
  expect(detect({ Gemfile: 'gem "cocoapods"' }).commands.test).toEqual([]);
});

test("a Makefile's target that rewrites files is offered only for formatting", () => {
  const Makefile = "lint:\n\truff check --fix .\nvet:\n\tgo vet\nfmt:\n\tgofmt -w .\n";
  expect(detect({ Makefile }).commands).toMatchObject({ lint: ["make vet"], format: ["make fmt"] });
});

test("a workspace with no lock file is audited once", () => {
  const files = { "package.json": '{ "workspaces": ["packages/*"] }', "packages/a/package.json": "{}" };
  expect(detect(files).commands.audit).toEqual(["npm audit"]);
});
