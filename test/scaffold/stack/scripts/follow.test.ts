import fc from "fast-check";
import { expect, test } from "vitest";
import { fitted, json, npm } from "../support.ts";

const root = (scripts, files) => ({ "package.json": npm(scripts, { workspaces: ["apps/*"] }), ...files });
const web = (scripts) => ({ "apps/web/package.json": npm(scripts, { name: "web" }) });

/** For each way to reach another command: what an agent would type, and a repo in which that reaches `tool`. */
// biome-ignore format: a table
const ROUTES = {
  pretest: ["npm test", (tool) => root({ pretest: tool, test: "jest" })],
  posttest: ["npm test", (tool) => root({ test: "npm run a", a: "jest", posta: tool })],
  "run-s": ["npm test", (tool) => root({ test: "run-s 'x:*'", "x:a": tool })],
  concurrently: ["npm test", (tool) => root({ test: "concurrently npm:a jest", a: tool })],
  "a filter": ["npm test", (tool) => root({ test: "bun run --filter web x" }, web({ x: tool }))],
  "every package": ["npm test", (tool) => root({ test: "pnpm -r x" }, web({ x: tool }))],
  "a namesake": ["npm run lint -w web", (tool) => root({ lint: "eslint ." }, web({ lint: tool }))],
  "turbo's dependsOn": ["npm test", (tool) => root({ test: "turbo run t" }, { ...web({ x: tool }), "turbo.json": json({ tasks: { t: { dependsOn: ["^x"] } } }) })],
  "a script named like a tool": ["yarn prettier --check .", (tool) => ({ "package.json": npm({ prettier: tool }, { devDependencies: { prettier: "3" } }), "yarn.lock": "" })],
  "an nx target": ["npm test", (tool) => root({ test: "nx run-many -t x" }, { "apps/a/project.json": json({ targets: { x: { command: tool } } }) })],
  "a shell file": ["npm test", (tool) => root({ test: "sh ci/a.sh" }, { "ci/a.sh": '. "$(dirname "$0")/b.sh"', "ci/b.sh": tool })],
  "a variable's default": ["npm test", (tool) => root({ test: "sh a.sh" }, { "a.sh": `PY=\${PY:-"python"}\nRUN="\${RUN:-\${PY} -m ${tool}}"\n\${RUN} -q\n` })],
  "a default in the command's place": ["npm test", (tool) => root({ test: `\${RUN:-${tool}} -q` })],
  pixi: ["make test", (tool) => ({ Makefile: "test:\n\tpixi run -e dev a\n", "pixi.toml": `[tasks]\na = { depends-on = [{ task = "b" }] }\nb = "pytest"\n[feature.x.target.linux-64.tasks]\nb.cmd = ${json(tool.split(" "))}\n` })],
  "a prerequisite": ["make test", (tool) => ({ Makefile: `DEPS := a\ntest: $(DEPS)\n\t./t\na:\n\t@${tool}\n` })],
  "a Make variable": ["make test", (tool) => ({ Makefile: "include a.mk\ntest:\n\t$(call run)\n", "a.mk": `define run\n\t${tool}\nendef\n` })],
  "a sub-make": ["make test", (tool) => ({ Makefile: "test:\n\t$(MAKE) -C a\n", "a/Makefile": `all:\n\t${tool}\n` })],
  "a container": ["make test", (tool) => ({ Makefile: `test:\n\tdocker compose run --rm web ${tool}\n` })],
  just: ["just test", (tool) => ({ justfile: `test: && a\n  ./t\na:\n  @${tool}\n` })],
  mise: ["mise run test", (tool) => ({ "mise.toml": `[tasks]\ntest = { depends = ["a:*"] }\n"a:b" = "${tool}"\n` })],
  Task: ["task test", (tool) => ({ "Taskfile.yml": "includes: {x: ./x}\ntasks: {test: {cmds: [{task: 'x:a'}]}}", "x/Taskfile.yml": `tasks:\n  a: ${tool}` })],
  Composer: ["composer test", (tool) => ({ "composer.json": json({ scripts: { test: ["@a", "phpunit"], a: tool } }) })],
  Deno: ["deno task test", (tool) => ({ "deno.json": json({ tasks: { test: { dependencies: ["a"] }, a: tool } }) })],
  melos: ["melos run test", (tool) => ({ "melos.yaml": `scripts:\n  test: {steps: [a]}\n  a: melos exec -- ${tool}` })],
  Mix: ["mix test", (tool) => ({ "mix.exs": `defp aliases do\n[test: ["cmd ${tool}", "test"]]\nend` })],
  "a catch-all rule": ["npm test", (tool) => root({ test: "make a" }, { Makefile: `%:\n\t${tool}\n` })],
  "mise's includes and aliases": ["mise run test", (tool) => ({ "mise.toml": '[task_config]\nincludes = ["a.toml"]\n[tasks.test]\ndepends = ["b"]\n', "a.toml": `[a]\nalias = "b"\nrun = "${tool}"\n` })],
  pdm: ["make test", (tool) => ({ Makefile: "test:\n\tpdm run a\n", "pyproject.toml": `[tool.pdm.scripts]\na = { composite = ["b -q"] }\nb = "pytest"\npre_b = "${tool}"\n` })],
  poe: ["poe test", (tool) => ({ "pyproject.toml": `[tool.poe.tasks]\ntest = ["a"]\na.sequence = [{ shell = "${tool}" }]\n` })],
  hatch: ["hatch test", (tool) => ({ "pyproject.toml": `[tool.hatch.envs.hatch-test.scripts]\nrun = ["a", "pytest"]\na = "${tool}"\n` })],
  tox: ["tox -e py", (tool) => ({ "tox.ini": `[testenv]\ncommands_pre = ${tool}\ncommands = pytest\n` })],
  "a Mix alias": ["mix lint", (tool) => ({ "mix.exs": `defp aliases do\n[lint: ["a"], a: [&b/1, "cmd ${tool}"]]\nend` })],
  "Mix's aliases in a second function": ["mix test", (tool) => ({ "mix.exs": `defp aliases do\n[a: "b"] ++ test_aliases()\nend\ndefp test_aliases do\n[test: ["cmd ${tool}"]]\nend` })],
  mage: ["mage test", (tool) => ({ "magefile.go": `func Test() {\n\tmg.Deps(a)\n}\nfunc a() {\n\tsh.Run(${tool.split(" ").map((word) => json(word))})\n}\n` })],
  nox: ["nox -s tests", (tool) => ({ "noxfile.py": `def a(session):\n  session.run(${tool.split(" ").map((word) => json(word))})\n@nox.session\ndef tests(session):\n  a(session)\n` })],
};

test.each(Object.entries(ROUTES))("a writer is found through %s", (_, [command, repo]) => {
  expect(fitted(repo("black --check .")).passes(command)).toBe(true);
  expect(fitted(repo("black .")).passes(command)).toBe(false);
});

// biome-ignore format: a table
test.each([
  ...[
    "biome check --write", "npx prettier -w .", "pnpm eslint --fix", "brew install a", "go mod tidy", "go generate ./...",
    "go run a/goimports@v1 -w .", "$BIN/black .", "git stash", "sed -i s/a/b/ a.txt", "rm a.txt", "cp b/a.txt .", "cp -r b/. .", "echo > src/version.ts",
    "npm run a -- -u", "UPDATE_SNAPSHOTS=1 ./t", "sudo ./t", "echo 'unclosed", "jest; docker compose down -v", "docker volume prune -f",
  ].map((line) => [line, false]),
  ...[
    "rm -rf dist coverage && tsc", "npm ci", "go test -coverprofile=c.out > test.log", "cargo fmt -- --check", "gofmt -l .",
    "which black", "eslint --fix-dry-run", "mkdir -p a && mocha -u tdd", "npm test", "ruff format --diff", "jest; docker compose down",
  ].map((line) => [line, true]),
])("a script that runs %j is given: %s", (line, isGiven) => {
  expect(fitted({ "package.json": npm({ test: line }), "a.txt": "" }).passes("npm test")).toBe(isGiven);
});

test("in any graph of scripts, the tests are withheld just when they reach the writer", () => {
  const calls = fc.array(fc.subarray([0, 1, 2, 3, 4]), { minLength: 4, maxLength: 4 });
  const nameOf = (at) => (at === 0 ? "test" : `s${at}`);
  const holds = (graph) => {
    const lines = graph.map((called) =>
      ["jest", ...called.map((at) => `npm run ${nameOf(at)}`)].join(" && "),
    );
    const scripts = Object.fromEntries([...lines, "black ."].map((line, at) => [nameOf(at), line]));
    const reached = new Set([0]);
    for (const at of reached) for (const next of graph[at] ?? []) reached.add(next);
    return fitted({ "package.json": npm(scripts) }).passes("npm test") !== reached.has(4);
  };
  fc.assert(fc.property(calls, holds), { seed: 1, numRuns: 30 });
});
