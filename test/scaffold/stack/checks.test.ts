import { expect, test } from "vitest";
import { fitted, json, npm } from "./support.ts";

const versions = (names) => Object.fromEntries(names.map((name) => [name, "1"]));
const node = (...names) => ({ "package.json": npm({}, { devDependencies: versions(names) }) });
const python = (...names) => ({
  "pyproject.toml": `[project]\nname = "a"\n[dependency-groups]\ndev = ${json(["pytest", ...names])}\n`,
  "uv.lock": "",
});
const php = (...names) => ({ "composer.json": json({ "require-dev": versions(names) }) });

/** A repo that uses a tool, the checks that a read-only agent may then run, and their writing neighbours. */
// biome-ignore format: a table
const CHECKS = {
  Angular: [node("@angular/cli", "angular-eslint"), ["npx ng test --watch=false", "CHROME_BIN=/usr/bin/chromium npx ng test", "npx ng lint"], ["npx ng lint --fix", "npx ng generate component a", "CHROME_BIN=./a npx ng test"]],
  Biome: [node("@biomejs/biome"), ["npx biome format src", "npx biome ci"], ["npx biome format --write", "npx biome lint --suppress --reason a"]],
  Prettier: [node("prettier"), ["npx prettier -l src"], ["npx prettier -l -w src"]],
  Next: [node("eslint-config-next"), ["npx next lint"], ["npx next lint --fix", "npx next build"]],
  Vue: [node("vue-tsc", "nuxt"), ["npx vue-tsc --noEmit -p a.json", "npx nuxi typecheck"], ["npx vue-tsc", "npx vue-tsc --noEmit false"]],
  "other JavaScript linters": [node("svelte-check", "stylelint", "xo", "knip"), ["npx svelte-check", "npx stylelint 'src/*.css'", "npx xo", "npx knip"], ["npx stylelint --fix a.css", "npx xo --fix", "npx knip --fix", "npx knip -f"]],
  "a tool that the repo does not use": [node("jest"), [], ["npx knip", "npx ng test", "npx xo"]],
  "reports under unusual names": [node("@biomejs/biome", "@playwright/test"), ["npx biome ci --reporter-file /tmp/a.json", "npx playwright test --last-failed"], ["npx biome ci --reporter-file a.json", "npx playwright test --last-failed-file a.json", "npx playwright test --run-agents all"]],
  "Node's runner": [{ "package.json": npm({ test: "node --test" }) }, ["node --test a.js"], ["node --test --cpu-prof", "node --test --redirect-warnings=a.js"]],
  "Python's reports": [python("pylint", "pyrefly"), ["uv run pytest --benchmark-only"], ["uv run pytest --benchmark-histogram=a", "uv run pytest --benchmark-cprofile-dump=a", "uv run pylint --import-graph a.py src", "uv run pyrefly check --report-trace a.py", "uv run pyrefly check --debug-info a.py"]],
  yarn: [{ ...node("eslint"), "yarn.lock": "" }, ["yarn exec eslint ."], ["yarn exec eslint --fix ."]],
  bun: [{ ...node("eslint"), "bun.lock": "" }, ["bun x eslint .", "bunx --bun eslint ."], ["bun x eslint --fix ."]],
  nx: [{ ...node("nx"), "nx.json": "{}" }, ["npx nx format:check", "npx nx affected --target=lint --base=main --head=HEAD"], ["npx nx format:write", "npx nx affected --target=deploy", "npx nx affected --target=lint --target=deploy"]],
  Python: [python("bandit", "basedpyright", "pyrefly", "pylint"), ["uv run bandit -r src", "uv run basedpyright", "uv run pyrefly check", "uv run pylint src", "uv run pylint -f json --output-format=text -d unused-import src"],
    ["uv run bandit -r src -o a.txt", "uv run basedpyright --writebaseline", "uv run pyrefly check --suppress-errors", "uv run pyrefly check --remove-unused-ignores", "uv run pylint --init-hook 'import a' src", "uv run pylint --output-format=json:a.json src", "uv run pylint -f json:a.json src"]],
  coverage: [python("coverage"), ["uv run coverage run -m pytest -k a", "uv run coverage report -m"], ["uv run coverage run a.py", "uv run coverage run -m pytest --snapshot-update", "uv run coverage html"]],
  pdm: [{ "pyproject.toml": '[tool.pdm.scripts]\nlint = "ruff check"\ntest = "pytest"\n', "pdm.lock": "" }, ["pdm test", "pdm lint"], ["pdm add a"]],
  nox: [{ "noxfile.py": '@nox.session\ndef tests(session):\n  session.run("pytest")\n' }, ["python -m nox -s tests", "nox -s tests-3.12"], ["nox -s tests release"]],
  Cargo: [{ "Cargo.toml": "" }, ["cargo fmt --all -- --check"], ["cargo fmt --all"]],
  Go: [{ "go.mod": "module a\n" }, ["gofumpt -l .", "goimports -l ."], ["gofumpt -l -w .", "goimports -l -w ."]],
  "golangci-lint": [{ "go.mod": "module a\n", ".golangci.yml": "" }, ["golangci-lint run --out-format json", "golangci-lint run --output.json.path stdout"], ["golangci-lint run --out-format json:a.json", "golangci-lint run --output.json.path a.json", "golangci-lint run --cpu-profile-path a.go", "golangci-lint run --trace-path a.go"]],
  Maven: [{ "pom.xml": "<project><!-- --><artifactId>maven-pmd-plugin</artifactId></project>" }, ["mvn pmd:check", "MAVEN_OPTS=-Xmx2g mvn test"], ["mvn spotbugs:check", "MAVEN_OPTS=-javaagent:a.jar mvn test"]],
  Swift: [{ "Package.swift": "", ".swiftlint.yml": "", ".swift-format": "" }, ["swiftlint", "swiftlint --strict", "swift format lint --recursive Sources"], ["swiftlint --fix", "swiftlint --strict --fix", "swiftlint lint --write-baseline a.json"]],
  Dart: [{ "pubspec.yaml": "name: a\n", ".fvmrc": "{}" }, ["dart format -o none .", "fvm dart analyze"], ["dart format -o none -o write .", "dart format --output none --output=write ."]],
  "clang-format": [{ "CMakeLists.txt": "project(a)\n", ".clang-format": "" }, ["clang-format --dry-run --Werror a.c"], ["clang-format --dry-run -i a.c"]],
  PHP: [php("friendsofphp/php-cs-fixer", "rector/rector", "symfony/framework-bundle"), ["vendor/bin/php-cs-fixer check", "vendor/bin/rector process src --dry-run", "php bin/console lint:twig templates"], ["vendor/bin/rector process src", "php bin/console cache:clear"]],
  Sorbet: [{ Gemfile: 'gem "sorbet"\n' }, ["bundle exec srb tc"], ["bundle exec srb tc -a", "bundle exec srb init"]],
  Sobelow: [{ "mix.exs": 'defp deps, do: [{:sobelow, "~> 0.1"}]' }, ["mix sobelow --exit"], ["mix sobelow --save-config"]],
  Compose: [{ ...python("ruff"), Makefile: "lint:\n\tdocker compose exec web ruff check .\n" }, ["docker compose exec -T web ruff check a.py"], ["docker compose exec -T web ruff check --fix .", "docker compose exec -T web ruff format ."]],
};

test.each(Object.entries(CHECKS))("%s", (_, [files, passing, blocked]) => {
  const { passes } = fitted(files);
  expect({ stopped: passing.filter((command) => !passes(command)), passed: blocked.filter(passes) }).toEqual({
    stopped: [],
    passed: [],
  });
});
