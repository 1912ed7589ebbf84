import { expect, test } from "vitest";
import { detectStack } from "../../../src/scaffold/stack/detect.ts";
import { scratch } from "../../support/scratch.ts";
import { fitted, json, npm } from "./support.ts";

const workflow = (run) => ({ ".github/workflows/ci.yml": `jobs:\n  a:\n    steps:\n      - run: ${run}\n` });
const sources = (folder, extension, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/f${at}.${extension}`, ""]));
const GO = { "go.mod": "module a\n" };
const GRADLE = { "build.gradle.kts": "", gradlew: "" };
const action = (uses, inputs = {}) => ({
  ".github/workflows/ci.yml": json({ jobs: { a: { steps: [{ uses, with: inputs }] } } }),
});
const PLATFORM = { "global.json": json({ test: { runner: "Microsoft.Testing.Platform" } }), "App.slnx": "" };
const TOX = { "tox.ini": "[testenv]\ndeps = pytest\ncommands =\n  pytest {posargs}\n" };
const PACKAGES = {
  "a/package.json": npm({ test: "jest", build: "tsc" }),
  "b/package.json": npm({ build: "tsc" }),
};
const WORKSPACE = { "package.json": json({ workspaces: ["*"] }), ...PACKAGES };

const MIX_ALIASES = `defmodule A.MixProject do
  defp deps, do: [{:credo, "~> 1.0"}]
  defp aliases do
    [
      test: ["ecto.create --quiet", "test"],
      "test.all": ["test --include slow"],
      "test.reset": ["ecto.drop", "test"],
      ci: [
        "format --check-formatted",
        "deps.unlock --check-unused",
        "test --raise",
        "credo --strict"
      ],
      precommit: ["format", "test"],
      own: [&tidy/1, "test"]
    ]
  end
  defp package, do: [links: ["test"]]
end
`;

const MAGE_NAMESPACES = `type Test mg.Namespace
func (Test) DB() error { return sh.Run("go", "test", "./db") }
func (Test) All() { mg.Deps(Test.DB) }
func (Test) Golden(ctx context.Context) error { return runLoudly(ctx, "gofmt", "-w", ".") }
func (t Test) Old() error { return t.Golden(nil) }
func (Test) Older() error { return (Test{}).Old() }
func (Test) helper() {}
`;

const MISE_MONOREPO = {
  "mise.toml": `monorepo_root = true
monorepo.config_roots = ["apps/*"]
[task_templates.unit]
run = "pytest"
[task_templates.tidy]
run = "black ."
[tasks.check]
run = "mise run //apps/...:lint"
[tasks.verify]
depends = ["//apps/a:test:slow"]
`,
  "apps/a/mise.toml": `[tasks.test]
extends = "unit"
[tasks.lint]
extends = "tidy"
[tasks."test:slow"]
depends = [":lint"]
`,
};
const SAIL = {
  "composer.json": json({ "require-dev": { "laravel/sail": "1" }, scripts: { test: "@php artisan test" } }),
  artisan: "",
};
const UNITTEST = { "pyproject.toml": "[tool.pytest]\n", "tests/test_a.py": "import unittest\n" };

/** The files, the test command, what else must pass, and what must not. */
// biome-ignore format: a table
const REPOS = {
  ".NET": [{ "App.sln": "", "src/A/A.csproj": "<Project/>" }, "dotnet test", ["dotnet test --filter Name~Cart -c Release", "dotnet format style App.sln --verify-no-changes --severity warn", "dotnet build", "dotnet test --logger 'console;verbosity=detailed'"], ["dotnet test --logger 'trx;LogFileName=../a.cs'", "dotnet format", "dotnet test -p:PreBuildEvent=x", "dotnet format --verify-no-changes false"]],
  "two solutions": [{ "App.sln": "", "App.Mobile.sln": "" }, "dotnet test App.sln"],
  Composer: [{ "composer.json": json({ scripts: { test: "phpunit" } }), "phpunit.xml": "" }, "composer test", ["vendor/bin/phpunit --filter a"], ["vendor/bin/phpunit --migrate-configuration"]],
  Laravel: [{ "composer.json": json({ "require-dev": { "laravel/pint": "1" } }), artisan: "", "package.json": npm({ build: "vite build" }) }, "php artisan test", ["vendor/bin/pint --test"], ["vendor/bin/pint", "php artisan migrate"]],
  Mix: [{ "mix.exs": "", ".formatter.exs": "" }, "mix test", ["mix test test/a_test.exs:4", "mix format --check-formatted"], ["mix format"]],
  SwiftPM: [{ "Package.swift": "" }, "swift test", ["swift test --filter A"], ["swift test -Xswiftc x"]],
  Dart: [{ "pubspec.yaml": "name: a\n" }, "dart test", ["dart analyze"], ["dart format .", "dart format --output=none --set-exit-if-changed -o write ."]],
  Flutter: [{ "pubspec.yaml": "dependencies:\n  flutter: {sdk: flutter}\n", "android/build.gradle": "" }, "flutter test", [], ["flutter test --update-goldens"]],
  melos: [{ "melos.yaml": "scripts:\n  test:\n    exec: dart test\n", "packages/a/pubspec.yaml": "name: a\n" }, "melos run test"],
  CMake: [{ "CMakeLists.txt": 'project(a)\noption(A_BUILD_TESTS "" OFF)\n', "lib/CMakeLists.txt": "" }, "cmake -B build -DA_BUILD_TESTS=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error", ["ctest --test-dir build -R a"], ["cmake --build build --target install", "ctest -S a.cmake"]],
  Deno: [{ "deno.jsonc": '{ // tasks\n "tasks": { "test": "deno test -A" }, }' }, "deno task test", ["deno lint"], ["deno lint --fix"]],
  "Deno with CI's permissions": [{ "deno.json": "{}", ...workflow("deno test --allow-read --coverage=c") }, "deno test --allow-read"],
  just: [{ ...GO, justfile: "test *args='':\n  go test {{args}}\nfmt:\n  go fmt\n" }, "just test", ["go test ./a"], ["just test fmt", "just test -- fmt"]],
  mise: [{ ...GO, "mise.toml": '[tasks]\ntest = "go test"\nslow = "go vet ./..."\nship = "./ship"\n' }, "mise run test", ["mise run test -- -run A -v", "mise run slow"], ["mise run ship", "mise run test -- a ::: ship", "mise run test -- -update"]],
  "mise's task files": [{ "mise-tasks/test/_default": "#!/bin/sh\ngo test\n" }, "mise run test"],
  Task: [{ ...GO, "Taskfile.yml": "tasks:\n  test:\n    cmds:\n      - go test {{.CLI_ARGS}}\n" }, "task test"],
  turbo: [{ ...WORKSPACE, "turbo.json": "{}" }, "npx turbo run test", ["npx turbo run test --filter a"], ["npx turbo run test format"]],
  "a script that starts turbo": [{ ...WORKSPACE, "package.json": npm({ test: "turbo run test" }, { workspaces: ["*"] }), "pnpm-lock.yaml": "" }, "pnpm test", ["pnpm test --filter a", "pnpm --filter a test a.test.ts", "pnpm -F a test -- -t 'adds two' src/a src/b.ts", "pnpm test -- --run"], ["pnpm test format", "pnpm test --filter a format", "pnpm test -- format", "pnpm test @s/a#format", "pnpm test -- -u"]],
  "several goals at once": [{ ...WORKSPACE, "turbo.json": "{}", "a/package.json": npm({ test: "vitest", lint: "eslint .", format: "prettier -w ." }) }, "npx turbo run test", ["npx turbo run test lint --filter a"], ["npx turbo run test lint format", "npx turbo run test,format", "npx turbo run test -- --outputFile lint /tmp/a=b.txt"]],
  "several of tox's environments": [{ "poetry.lock": "", "tox.ini": "[testenv]\ncommands = pytest\n[testenv:lint]\ncommands = flake8\n[testenv:format]\ncommands = black .\n" }, "tox -e py", ["tox -e py,lint", "poetry run tox -e lint,py", "tox -q -e py"], ["tox -e py,format", "tox -e py -e format", "tox -e py,"]],
  "Biome's checks": [{ "package.json": npm({ test: "vitest" }, { devDependencies: { "@biomejs/biome": "2" } }) }, "npm test", ["npx biome lint a.ts", "npx @biomejs/biome ci ."], ["npx biome lint --write", "npx @biomejs/biome check --fix"]],
  "Python's formatters": [{ "requirements.txt": "pytest\nblack\nisort\n" }, "pytest", ["black --diff a.py", "isort --check-only ."], ["isort .", "black ."]],
  "Ruby's binstubs": [{ Gemfile: "gem 'rubocop'\ngem 'brakeman'\n", ".rspec": "" }, "bundle exec rspec", ["bin/rubocop --only Lint", "bin/brakeman -q"], ["bin/rubocop -a", "rubocop -A", "bin/brakeman -o a.html"]],
  "Credo on a file": [{ "mix.exs": "[{:credo, []}]" }, "mix test", ["mix credo --strict lib/a.ex"], ["mix credo gen.config", "mix credo gen.check lib/a.ex"]],
  "PHP with more memory": [{ "composer.json": "{}", "phpunit.xml": "" }, "vendor/bin/phpunit", ["php -d memory_limit=-1 vendor/bin/phpunit"], ["php -d auto_prepend_file=a.php vendor/bin/phpunit"]],
  "a file for just": [{ justfile: "test *args:\n  pytest {{args}}\n" }, "just test", ["just test tests/a.py::test_b"], ["just test 'a.py; rm b'"]],
  "Gradle with another JDK": [{ "build.gradle": "" }, "gradle test", ["JAVA_HOME=/usr/lib/jvm/java-21 gradle -p core test checkstyleMain"], ["JAVA_HOME=/usr/lib/jvm/../../../tmp gradle test", "gradle -p core publish"]],
  "npm's script that starts turbo": [{ ...WORKSPACE, "package.json": npm({ test: "turbo run test" }, { workspaces: ["*"] }) }, "npm test", ["npm test -- --filter a", "npm test -w a -- -t adds"], ["npm test --filter format", "npm test -t format", "npm test -- format"]],
  "a script that starts nx": [{ ...WORKSPACE, "package.json": npm({ test: "nx run-many -t test" }, { workspaces: ["*"] }) }, "npm test", [], ["npm test -- -t format", "npm test --filter format"]],
  "uv, from its environment": [{ "uv.lock": "", "manage.py": "", "pyproject.toml": '[dependency-groups]\ndev = ["pytest", "ruff"]\n' }, "uv run pytest", ["python3 -m pytest -x", "../.venv/bin/pytest", ".venv/bin/python3.12 -m ruff check .", "uv run -m pytest", "uv run -- pytest", "docker compose exec -T web python -m pytest", "uv run manage.py test shop", "python manage.py makemigrations --check --dry-run"], [".venv/bin/ruff format .", "python -m ruff check --fix", "uv run python manage.py makemigrations", "/tmp/venv/bin/pytest", "uv run -m pip install a"]],
  "Rake's default in CI": [{ Gemfile: "", ...workflow("bundle exec rake") }, "bundle exec rake", [], ["bundle exec rake release"]],
  Go: [{ ...GO, "a/main.go": "package main\n" }, "go test ./...", ["go test -c -o /dev/null ./a"], ["go test -c ./a", "go build ./a"]],
  nx: [{ ...WORKSPACE, "nx.json": "{}" }, "npx nx run-many -t test"],
  "npm workspaces": [WORKSPACE, "npm run --workspaces --if-present test", ["npm test -w a"]],
  tox: [TOX, "tox -e py", ["tox -e py -- -k a", "pytest"], ["tox -e py -e format", "tox"]],
  "tox's versions of Python": [{ "tox.ini": "[tox]\nenvlist =\n  py3{11, 12}\n  py312-{a,tidy}\n[testenv]\ncommands =\n  pytest\n  tidy: black .\n[testenv:py311]\ncommands = black .\n" }, "tox -e py", ["tox -e py312", "tox run -e py312-a -- -k a"], ["tox -e py311", "tox -e py312-tidy", "tox -e py312,format"]],
  "nx's project:target": [{ ...WORKSPACE, "nx.json": "{}" }, "npx nx run-many -t test", ["nx run a:test", "npx nx run @s/a:test --skip-nx-cache"], ["nx run a:migrate:test", "nx run a:format", "nx run a:test -u"]],
  "tox's keys in capitals": [{ "tox.ini": "[testenv]\nCommands = pytest\n" }, "tox -e py"],
  "tox that CI passes over": [{ ...TOX, ...workflow("python -m pytest") }, "pytest"],
  nox: [{ "noxfile.py": '@nox.session(python=["3"])\ndef tests(session):\n    session.run("pytest")\n' }, "nox -s tests", [], ["nox -s tests release"]],
  "a script file": [{ ...GO, "scripts/test.sh": "go test ./...\n" }, "bash scripts/test.sh", ["./scripts/test.sh"]],
  "one program among others in bin": [{ ...GO, "bin/run-tests.sh": "ant\n" }, "go test ./..."],
  compose: [{ "manage.py": "", ...workflow("docker compose exec -T web python manage.py test") }, "docker compose exec -T web python manage.py test", ["docker compose exec web python manage.py test shop"], ["docker compose exec web rm a"]],
  "a tool that only CI names": [workflow("zig build test -Dmode=fast"), "zig build test -Dmode=fast"],
  "a catch-all rule": [{ ...GO, Makefile: "%:\n\tgo run ./build $*\n", "a/go.mod": "", "a/Makefile": "test:\n\tgo test\n", ...workflow("make test") }, "make test"],
  "tests that make only builds": [{ Makefile: "tests: a.out\ntest: tests\n\t./a.out\n" }, "make test"],
  "Mix's aliases": [{ "mix.exs": MIX_ALIASES, ".formatter.exs": "" }, "mix test", ["mix ci", "mix test.all", "mix test test/a_test.exs"], ["mix ci gen.config", "mix precommit", "mix own", "mix test.reset", "mix links"]],
  "a runner of the repo's own in CI": [{ "composer.json": "{}", "phpunit.xml": "", phpunit: "", ...workflow("php ./phpunit --testsuite unit") }, "php ./phpunit", ["php ./phpunit --filter a"]],
  "a front end's unused test tool": [{ "composer.json": "{}", artisan: "", "package.json": npm({}, { devDependencies: { mocha: "1" } }) }, "php artisan test"],
  "a solution filter in CI": [{ "App.sln": "", "App.Old.sln": "", ...workflow("dotnet test App.Web.slnf -c Release") }, "dotnet test App.Web.slnf"],
  "a Rake task in CI": [{ Gemfile: "", ".rspec": "", ...workflow("bundle exec rake spec_ci upload") }, "bundle exec rake spec_ci", ["bundle exec rspec"], ["bundle exec rake spec_ci upload"]],
  "Minitest's specs": [{ Gemfile: "gem 'minitest'", "spec/a_spec.rb": "" }, "bundle exec rake test"],
  "a build script in CI": [{ ...GO, "build.go": "", ...workflow("go run build.go test") }, "go run build.go test", [], ["go run build.go test install"]],
  "a script that deploys to test": [{ ...GO, "deploy.sh": "", ...workflow("./deploy.sh test; fastlane ci") }, "go test ./...", [], ["./deploy.sh test", "fastlane ci"]],
  "a Swift package without tests": [{ "Package.swift": "Package(targets: [.target()])", ...workflow("xcodebuild test -scheme A") }, "xcodebuild test -scheme A"],
  "a Swift package with tests": [{ "Package.swift": "Package(targets: [.testTarget()])", ...workflow("bazel test //...") }, "swift test"],
  "a pub workspace": [{ "pubspec.yaml": "workspace: [a]\n", "a/pubspec.yaml": "name: a\n", "a/lib/a.dart": "" }, "(cd a && dart test)"],
  CircleCI: [{ "Cargo.toml": "", ".circleci/config.yml": "jobs:\n  a:\n    steps:\n      - checkout\n      - run: {command: cargo xtask test}\n" }, "cargo xtask test"],
  "a test target in one word": [{ ...GO, Makefile: "quicktest:\n\t./t\nlatest:\n\t./u\n" }, "go test ./...", ["make quicktest"], ["make latest"]],
  "bin/test": [{ Gemfile: "", "bin/test": "" }, "./bin/test"],
  "bin/test that CI passes over": [{ Gemfile: "", ".rspec": "", "bin/test": "", ...workflow("bundle exec rspec") }, "bundle exec rspec", ["bin/test"]],
  "a command in CI's matrix": [{ "Cargo.toml": "", ".github/workflows/ci.yml": "jobs:\n  a:\n    strategy: {matrix: {tool: [nextest run, fuzz]}}\n    steps:\n      - run: cargo ${{ matrix.tool }}\n" }, "cargo nextest run"],
  "the one project that CI tests": [{ "App.sln": "", "Build.csproj": "<Project/>", ...workflow("dotnet test Build.csproj --no-build") }, "dotnet test Build.csproj"],
  "several projects that CI tests": [{ "App.sln": "", ...workflow("dotnet test a/A.csproj; dotnet test b/B.csproj") }, "dotnet test"],
  "PHPUnit's configuration elsewhere": [{ "composer.json": json({ "require-dev": { "phpunit/phpunit": "9" } }), ...workflow("vendor/bin/phpunit -c t/e2e.xml; ./vendor/bin/phpunit -c t/units.xml") }, "vendor/bin/phpunit -c t/units.xml"],
  "CMake without CTest beside Automake": [{ "CMakeLists.txt": "project(a)", "configure.ac": "", "Makefile.am": "" }, "make check"],
  "a second example": [{ "pubspec.yaml": "name: a\n", "example_web/pubspec.yaml": "name: b\n", ...sources("example_web", "dart", 3) }, "dart test"],
  "a CMake switch in a part": [{ "CMakeLists.txt": "project(a)\nadd_subdirectory( core )\nadd_subdirectory(vendor/z)\n", "core/CMakeLists.txt": 'option(a_build_tests "" OFF)', "vendor/z/CMakeLists.txt": 'option(Z_BUILD_TESTS "" OFF)' }, "cmake -B build -Da_build_tests=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "Rake's default beside a part of the specs": [{ Gemfile: "", ".rspec": "", ...workflow("bundle exec rspec spec/a; bundle exec rake") }, "bundle exec rake"],
  "a library beside its tests' project": [{ "A.csproj": "<Project/>", "A.Tests.csproj": "<Project/>" }, "dotnet test A.Tests.csproj"],
  "an extension built in place": [{ Makefile: "test:\n\tpython setup.py build_ext --inplace\n\tpytest\n" }, "make test"],
  "several projects in CI's matrix": [{ "App.sln": "", ".github/workflows/ci.yml": "jobs:\n  a:\n    strategy: {matrix: {p: [A.csproj, B.csproj]}}\n    steps:\n      - run: dotnet test ${{ matrix.p }}\n" }, "dotnet test"],
  mage: [{ ...GO, "magefile.go": 'func Test() error {\n\treturn sh.RunV("go", "test")\n}\n' }, "mage test", ["go test ./a"], ["mage test fmt"]],
  Meson: [{ "meson.build": "project('a')", "src/meson.build": "" }, "meson setup build && meson test -C build", [], ["meson test -C build --wrapper x", "meson install"]],
  Automake: [{ "configure.ac": "", "Makefile.am": "" }, "make check", [], ["make check install"]],
  "a nox session of several names": [{ "noxfile.py": '@nox.session\n@nox.session(name="tests-slow")\ndef tests(s):\n    s.run("pytest")\n' }, "nox -s tests", ["nox -s tests-slow"]],
  "tools kept in the repo": [{ ...GO, Makefile: "BIN = $(CURDIR)/bin\ntest:\n\tGOBIN=$(BIN) go install a@v1\n\tbin/a\n" }, "make test"],
  "a build copied beside the tests": [{ "package.json": npm({ test: "cp -r dist test/ && mocha" }), "test/a.js": "" }, "npm test"],
  "mise's includes": [{ ".config/mise.toml": '[task_config]\nincludes = ["tasks.toml"]\n', "tasks.toml": '[test]\nrun = "cargo test"\n' }, "mise run test", ["mise test"]],
  pdm: [{ "pdm.lock": "", "pyproject.toml": '[tool.pdm.scripts]\ntest = "pytest"\n', "src/a/__init__.py": "", "src/a/setup.py": "" }, "pdm run test", ["pdm run pytest -k a"]],
  poe: [{ "uv.lock": "", "pyproject.toml": '[tool.poe.tasks]\ntest.cmd = "pytest"\n' }, "uv run poe test", ["poe test -k a"]],
  hatch: [{ "pyproject.toml": "", "hatch.toml": "[envs.hatch-test]\n", "tests/a.py": "", "backend/pyproject.toml": "", "backend/a.py": "" }, "hatch test", ["hatch test -k a"], ["hatch fmt"]],
  "hatch's scripts": [{ "pyproject.toml": '[tool.hatch.envs.test.scripts]\nrun = "pytest {args}"\n' }, "hatch run test:run"],
  "Symfony's bridge": [{ "composer.json": json({ "require-dev": { "symfony/phpunit-bridge": "7" } }), ...workflow("vendor/bin/simple-phpunit") }, "vendor/bin/simple-phpunit"],
  "a CMake switch behind another": [{ "CMakeLists.txt": 'project(a)\noption(A_DEV "" OFF)\ncmake_dependent_option(A_BuildTests "" ON "A_DEV;UNIX" OFF)\noption(FUZZ_TESTS "")\n' }, "cmake -B build -DA_DEV=ON -DA_BuildTests=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "CMake's developer mode": [{ "CMakeLists.txt": 'project(a)\noption(a_DEVELOPER_MODE "" OFF)\n' }, "cmake -B build -Da_DEVELOPER_MODE=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "a pom beside a Gradle build": [{ "pom.xml": "<project/>", "build.gradle": "", ...sources("src", "java", 2) }, "gradle test", ["mvn test"]],
  Maven: [{ "pom.xml": "<project/>" }, "mvn test", ["mvn -B verify", "mvn -q compile"], ["mvn install"]],
  Gradle: [{ "build.gradle": "", gradlew: "" }, "./gradlew test", ["./gradlew build", "./gradlew :a:compileKotlin spotlessCheck"], ["./gradlew spotlessApply", "./gradlew lintFix"]],
  Minitest: [{ Gemfile: "" }, "bundle exec rake test", ["bundle exec ruby -Itest test/a_test.rb -n b"], ["ruby -Itest -e x test/a_test.rb", "ruby -Itest bin/a.rb"]],
  "nx through pnpm": [{ ...WORKSPACE, "nx.json": "{}", "pnpm-lock.yaml": "" }, "npx nx run-many -t test", ["pnpm nx test a"], ["pnpm nx run-many -t test format", "pnpm nx test a format"]],
  "golangci-lint that is set to fix": [{ ...GO, ".golangci.yml": "issues:\n  fix: true\n", Makefile: "lint:\n\tgolangci-lint run\n" }, "go test ./...", ["golangci-lint run --fix=false"], ["golangci-lint run", "make lint"]],
  "nextest in CI": [{ "Cargo.toml": "", ...workflow("cargo nextest run") }, "cargo nextest run"],
  "a root that refuses to test": [{ ...WORKSPACE, "package.json": npm({ test: "echo 'not here; go below' && exit 1" }, { workspaces: ["*"] }) }, "npm run --workspaces --if-present test"],
  "a front end with only an e2e script": [{ ...GO, "a.go": "", "ui/package.json": npm({ e2e: "ng e2e" }), "ui/a.ts": "" }, "go test ./...", ["cd ui && npm run e2e"]],
  "CMake's own target in place of CTest": [{ "CMakeLists.txt": "project(a)\nadd_custom_target(run_tests\n  COMMAND t)\n" }, "cmake -B build && cmake --build build --target run_tests", [], ["cmake --build build --target install", "cmake --build build --target run_tests install"]],
  "CMake's target that builds for CTest": [{ "CMakeLists.txt": "project(a)\nenable_testing()\nadd_subdirectory(t)\n", "t/CMakeLists.txt": "add_custom_target(check COMMAND ctest)" }, "cmake -B build && cmake --build build --target check"],
  "CMake's check that is no test": [{ "CMakeLists.txt": "project(a)\nadd_custom_target(check COMMAND cppcheck)\n" }, "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "Cargo's default members": [{ "Cargo.toml": '[workspace]\nmembers = ["*"]\ndefault-members = ["a"]\n', ...workflow("cargo test --workspace") }, "cargo test --workspace"],
  "nextest in a root package": [{ "Cargo.toml": '[package]\n[workspace]\nmembers = ["*"]\n', ...workflow("cargo nextest run --workspace --all-features") }, "cargo nextest run --workspace --all-features"],
  "a feature for Cargo's tests": [{ "Cargo.toml": '[features]\ntest = []\ntesting = ["dep:a"]\n' }, "cargo test --features=testing", ["cargo test a"]],
  "the features that CI always tests with": [{ "Cargo.toml": "", ...workflow("cargo test --features full; cargo test --doc --features full") }, "cargo test --features full"],
  "features that CI tests in turn": [{ "Cargo.toml": "", ...workflow("cargo test --features a; cargo test") }, "cargo test"],
  "a solution beside a project in CI": [{ "App.sln": "", ...workflow("dotnet test m/M.csproj; dotnet test Web.slnf") }, "dotnet test Web.slnf"],
  "the configuration of a tool that only CI names": [{ "t/unit.xml": "", ...workflow("vendor/bin/phpunit --testdox -c t/unit.xml") }, "vendor/bin/phpunit -c t/unit.xml"],
  "Laravel before artisan test": [{ "composer.json": json({ require: { "laravel/framework": "^6.12" } }), artisan: "", "phpunit.xml": "" }, "vendor/bin/phpunit"],
  "Laravel since": [{ "composer.json": json({ require: { "laravel/framework": "^12.4" } }), artisan: "", "phpunit.xml": "" }, "php artisan test"],
  "a CMake switch with no prefix": [{ "CMakeLists.txt": 'project(a)\nfeature_option(TESTING "" OFF)\n' }, "cmake -B build -DTESTING=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "tests that make's check runs": [{ Makefile: "test: t/test\ncheck: test\n\t(cd t && ./test)\n" }, "make check"],
  "a check that adds a linter": [{ Makefile: "test: unit\nunit:\n\t./t\ncheck: test\n\tflake8 src tests\n" }, "make test"],
  "an option that make's call passes": [{ Makefile: "FMT = mix format $(1)\ntest:\n\t$(call FMT,--check-formatted)\n\t./t\nlint:\n\t$(call FMT,lib)\n" }, "make test", [], ["make lint"]],
  "the tests among many workflows": [{ "Cargo.toml": "", ...sources(".github/workflows", "yml", 9), ".github/workflows/rust-tests.yml": Object.values(workflow("cargo nextest run"))[0] }, "cargo nextest run"],
  "a Rake task for all specs in CI": [{ Gemfile: "", ".rspec": "", ...workflow("bundle exec rake all_specs") }, "bundle exec rake all_specs"],
  "pipenv in CI": [{ Pipfile: "", ...workflow("pipenv run pytest -v") }, "pipenv run pytest", ["pytest"], ["pipenv run black ."]],
  pixi: [{ "pyproject.toml": '[tool.pixi.tasks]\ntest = "pytest"\nfmt = "black ."\n' }, "pixi run test", ["pixi run test -k a"], ["pixi run fmt", "pixi run black ."]],
  "Django in src": [{ "uv.lock": "", "pyproject.toml": "[tool.pytest]\n", "src/manage.py": "", ...sources("src/a", "py", 9) }, "uv run pytest"],
  "Django in src without pytest": [{ "pyproject.toml": "", "src/manage.py": "", ...sources("src/a", "py", 9) }, "(cd src && python manage.py test)"],
  "Playwright behind a script": [{ "package.json": npm({ "test:e2e": "start-test 3000 'playwright test'" }, { devDependencies: { "@playwright/test": "1" } }) }, "npm run test:e2e", ["npx playwright test"]],
  "a build script in CLAUDE.md": [{ "App.sln": "", "build.sh": "", "CLAUDE.md": "```bash\n./build.sh compile\n./build.sh test # all\n```\n" }, "./build.sh test", ["dotnet test"], ["./build.sh compile", "./build.sh test publish"]],
  "a container in AGENTS.md": [{ "manage.py": "", "AGENTS.md": "Run `docker compose exec web pytest`.\n" }, "docker compose exec -T web pytest"],
  "a guide below CI": [{ ...GO, "x.sh": "", "AGENTS.md": "`./x.sh test`", ...workflow("go test ./...") }, "go test ./..."],
  "a guide's warnings and other folders": [{ ...GO, "x.sh": "", "AGENTS.md": "Never run `./x.sh test`.\n```\ncd a\nrake test\n```\n`rm -r test`\n" }, "go test ./...", [], ["./x.sh test", "rake test", "rm -r test"]],
  "mage's namespaces": [{ ...GO, "magefile.go": MAGE_NAMESPACES }, "mage test:all", ["mage test:db"], ["mage test:golden", "mage test:old", "mage test:older", "mage test:helper"]],
  "an Android variant in CI": [{ ...GRADLE, ...workflow("./gradlew assemble -x testDebugUnitTest; ./gradlew --no-daemon lint testFreeDebug") }, "./gradlew testFreeDebug", ["./gradlew test", "./gradlew :a:testFreeDebug --tests A"], ["./gradlew testFreeDebug publish"]],
  "a variant beside all tests in CI": [{ ...GRADLE, ...workflow("./gradlew jvmTest; ./gradlew clean test") }, "./gradlew test"],
  "Kotlin for many platforms": [{ ...GRADLE, "build.gradle.kts": "plugins { alias(libs.plugins.kotlin.multiplatform) }" }, "./gradlew allTests"],
  "an app with a part for many platforms": [{ ...GRADLE, "build.gradle.kts": 'kotlin("multiplatform") apply false', ...workflow("./gradlew test") }, "./gradlew test"],
  "a wrapper above the build": [{ gradlew: "", "core/build.gradle": "" }, "(cd core && ../gradlew test)"],
  "a project's own script file": [{ "api/go.mod": "", "api/scripts/test.sh": "go test ./...\n" }, "(cd api && bash scripts/test.sh)"],
  "a task for one language": [{ "pyproject.toml": "", "Taskfile.yml": "tasks:\n  js:test: jest\n  py:test: pytest {{.CLI_ARGS}}\n" }, "task py:test"],
  "a task for a part of the tests": [{ ...GO, Makefile: "test-db:\n\tgo test ./db\ntest-api:\n\tcd api && go test\n" }, "go test ./..."],
  "a task that CI passes over": [{ ...GO, Makefile: "test-go:\n\tgo test ./...\n", ...workflow("go test ./...") }, "go test ./..."],
  "a script named for its tool": [{ "package.json": npm({ "test:jest": "jest -c a.js" }, { devDependencies: { jest: "1" } }) }, "npm run test:jest"],
  "an action that retries": [{ "Cargo.toml": "", ...action("a/retry@v3", { command: "cargo xtask test" }) }, "cargo xtask test"],
  "an action that starts Gradle": [{ ...GRADLE, ...action("gradle/gradle-build-action@v2", { arguments: "lint\njvmTest" }) }, "./gradlew jvmTest"],
  "an action that is given no command": [{ ...GO, ...action("a/comment@v1", { command: "rake test" }) }, "go test ./..."],
  "the repo's own action": [{ "Cargo.toml": "", ...action("./.github/actions/t"), ".github/actions/t/action.yml": "runs:\n  steps:\n    - run: cargo nextest run\n" }, "cargo nextest run"],
  "a dotted key for a table that a header implied": [{ "pyproject.toml": '[tool.hatch.build.targets.sdist]\n[[a]]\n[[a]]\n[tool.hatch]\nbuild.hooks.a = 1\n[tool.hatch.envs.test.scripts]\nrun = "pytest"' }, "hatch run test:run"],
  "uv's extras in CI": [{ "pyproject.toml": "", "uv.lock": "", ...workflow("uv run --frozen --extra test --extra db pytest a; uv run --extra test python -m pytest") }, "uv run --extra test pytest", ["uv run pytest"]],
  "uv in CI beside tox": [{ ...TOX, "uv.lock": "", ...workflow("uv run --locked pytest") }, "uv run pytest"],
  "uv in CI without a lock": [{ "pyproject.toml": "", ...workflow("uv run pytest -q") }, "uv run pytest"],
  "pytest only as uv's package": [{ "pyproject.toml": "", ...workflow("uv run --with pytest mypy") }, "pytest"],
  "Rails' tests beside some specs": [{ Gemfile: "gem 'rails'\ngem 'rspec-rails'", "bin/rails": "", "test/a_test.rb": "", ...workflow("bin/rails test") }, "bin/rails test"],
  "Xcode's action after its options": [workflow("xcodebuild -project A.xcodeproj -scheme A test"), "xcodebuild -project A.xcodeproj -scheme A test"],
  "a guide for contributors": [{ Gemfile: "", ".rspec": "", ".github/CONTRIBUTING.md": "Run:\n\n    bundle exec rake\n" }, "bundle exec rake", ["bundle exec rspec"]],
  "a guide in reStructuredText": [{ ...GO, Makefile: "test-race:\n\t./t\n", "CONTRIBUTING.rst": "Run ``make test-race``.\n" }, "make test-race"],
  "a README's section on tests": [{ "Cargo.toml": "", "README.md": "## Usage\n`rake test`\n## Testing\n```sh\n# all\ncargo nextest run\n```\n" }, "cargo nextest run", [], ["rake test"]],
  "a script that CI and a guide pass over": [{ ...GO, Makefile: "test:\n\t./remote\nquicktest:\n\t./t\n", "CONTRIBUTING.md": "`make quicktest`", ...workflow("make quicktest") }, "make quicktest", ["make test"]],
  "a script that only a guide passes over": [{ ...GO, Makefile: "test:\n\t./t\n", "CONTRIBUTING.md": "`go test ./a`" }, "make test"],
  "a script that a guide has among others": [{ ...GO, Makefile: "test:\n\t./t\n", "CONTRIBUTING.md": "`go test ./a` or `make test`", ...workflow("go test ./...") }, "make test"],
  "a special suite in a guide": [{ ...GO, Makefile: "test-e2e:\n\t./t\n", "CONTRIBUTING.md": "`make test-e2e`", ...workflow("make test-e2e") }, "go test ./..."],
  "several parts in a guide": [{ ...GO, Makefile: "test-a test-b:\n\t./t\n", "CONTRIBUTING.md": "`make test-a`, `make test-b`" }, "go test ./..."],
  "Microsoft's testing platform": [PLATFORM, "dotnet test"],
  "that platform with two solutions": [{ ...PLATFORM, "App.Old.sln": "" }, "dotnet test --solution App.slnx"],
  "that platform's project in CI": [{ ...PLATFORM, ...workflow("dotnet test --project ./t/A.csproj -c Release") }, "dotnet test --project t/A.csproj"],
  "that platform's projects in CI": [{ ...PLATFORM, ...workflow("dotnet test --project A.csproj; dotnet test --project B.csproj") }, "dotnet test"],
  "CI's variables": [{ ".github/workflows/ci.yml": json({ env: { APP: "A", ON: "x" }, jobs: { a: { env: { ON: "platform=macOS" }, steps: [{ run: "xcodebuild test -scheme $APP -destination ${{ env.ON }}" }] } } }) }, "xcodebuild test -scheme A -destination 'platform=macOS'"],
  "a variable that CI works out": [{ ...GO, ".github/workflows/ci.yml": json({ env: { T: "./pkg/..." }, jobs: { a: { steps: [{ env: { T: "${{ inputs.t }}" }, run: "go test $T" }] } } }) }, "go test ./..."],
  "Xcode in a guide": [{ "CLAUDE.md": "```\nxcodebuild -scheme A build\nxcodebuild -scheme A \\\n  -destination 'name=iPhone 17' test | xcbeautify\n```\n" }, "xcodebuild -scheme A -destination 'name=iPhone 17' test", [], ["xcodebuild -scheme A archive"]],
  "Xcode beside SwiftPM in a guide": [{ "Package.swift": "", "CLAUDE.md": "`xcodebuild test -scheme A` or `swift test`" }, "swift test"],
  "a substitution in a guide's quotes": [{ ...GO, "CLAUDE.md": '`xcodebuild test -scheme "$(cat a)"`' }, "go test ./..."],
  "Sail for agents": [{ ...SAIL, "AGENTS.md": "Use `vendor/bin/sail artisan test --compact`." }, "vendor/bin/sail artisan test", ["composer test"]],
  "Sail as a choice for contributors": [{ ...SAIL, "CONTRIBUTING.md": "Or `./vendor/bin/sail test`." }, "composer test"],
  "mise's monorepo": [MISE_MONOREPO, "mise run //...:test", ["mise run //apps/a:test", "mise run //apps/...:test"], ["mise run //...:lint", "mise run //apps/a:lint", "mise run //apps/a:test:slow", "mise run check", "mise run verify", "mise run //apps/a:lint //apps/a:test", "mise run //...:test ::: //apps/a:lint"]],
  "mise's templates": [{ "mise.toml": '[task_templates.a]\nrun = "black ."\n[tasks]\ntest = { extends = "a", run = "pytest" }\nlint = { extends = "a" }\n' }, "mise run test", [], ["mise run lint"]],
  "a tool's version in CI": [{ "composer.json": json({ "require-dev": { "phpunit/phpunit": "9" } }), ...workflow("vendor/bin/phpunit --version; vendor/bin/phpunit -c tests") }, "vendor/bin/phpunit -c tests"],
  "Poetry's table beside another backend": [{ "pyproject.toml": '[build-system]\nbuild-backend = "setuptools.build_meta"\n[tool.poetry]\nversion = "1"\n' }, "pytest"],
  "Poetry without a lock": [{ "pyproject.toml": '[build-system]\nbuild-backend = "poetry.core.masonry.api"\n[tool.poetry]\n' }, "poetry run pytest"],
  "unittest in CI beside pytest's settings": [{ ...UNITTEST, ...workflow("python3 -m unittest discover -v -s tests -p 'test_*.py'") }, "python -m unittest discover -s tests -p 'test_*.py'", ["pytest"]],
  "unittest in parts in CI": [{ ...UNITTEST, ...workflow("python -m unittest a; python -m unittest b") }, "python -m unittest"],
  "unittest with more than plain words in CI": [{ ...UNITTEST, ...workflow("python -m unittest -k 'a && b'") }, "python -m unittest"],
  "unittest and pytest in CI": [{ ...UNITTEST, ...workflow("python -m unittest a; pytest") }, "pytest"],
  "the trees that CI tests in Go": [{ ...GO, ...workflow("go test -race ./internal/... ./cmd/...") }, "go test ./internal/... ./cmd/...", ["go test ./a"]],
  "one tree beside all in Go": [{ ...GO, ...workflow("go test ./pkg/...; go test ./...") }, "go test ./..."],
  "only a special suite in Go": [{ ...GO, ...workflow("go test ./e2e/...") }, "go test ./..."],
  "CMake's check without CTest": [{ "CMakeLists.txt": 'project(a)\nadd_custom_target(check COMMAND "a_tests")\n' }, "cmake -B build && cmake --build build --target check"],
  "a test program that CI runs after CMake": [{ "CMakeLists.txt": "project(a)\n", ...workflow("./build/t/a_tests --junit") }, "cmake -B build && cmake --build build && ./build/t/a_tests"],
  "a script file for one side": [{ "api/go.mod": "", "scripts/test_api.sh": 'cd "$(dirname "$0")/../api"\ngo test ./...\n' }, "bash scripts/test_api.sh"],
  "a script file for another side": [{ "api/go.mod": "", "scripts/test_web.sh": "./t\n" }, "(cd api && go test ./...)"],
  "pytest under coverage in CI": [{ ...TOX, ...workflow("coverage run --source a -m pytest") }, "pytest"],
  "a README's underlined headings": [{ ...GO, "x.sh": "", "README.rst": "Usage\n-----\n\n    rake test\n\nDevelopment\n-----------\n\n    ./x.sh test\n" }, "./x.sh test", [], ["rake test"]],
  "a README's sentence on tests": [{ ...GO, "dev.sh": "", "README.md": "# A\n`rake test`\n\nRun the tests in a container:\n```\n./dev.sh test\n```\n" }, "./dev.sh test", [], ["rake test"]],
  "a Rakefile above several gems": [{ Gemfile: "gem 'rspec'\n", Rakefile: "task test: GEMS\n" }, "bundle exec rake test", ["bundle exec rspec a/spec"]],
  "a Rakefile beside its specs": [{ Gemfile: "gem 'rspec'\n", Rakefile: "task test: :spec\n", "spec/a_spec.rb": "" }, "bundle exec rspec"],
  "an npm package that Deno has locked too": [{ "package.json": npm({ test: "node t.js" }), "package-lock.json": "{}", "deno.json": "{}", "deno.lock": "{}" }, "npm test"],
  "a switch in one of CMake's modules": [{ "CMakeLists.txt": "project(a)\ninclude(Options)\n", "cmake/Options.cmake": 'option(A_TESTS "" OFF)\n' }, "cmake -B build -DA_TESTS=ON && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error"],
  "Deno's permissions in a guide": [{ "deno.json": "{}", ".claude/CLAUDE.md": "Tests: `deno test --allow-read`, or `deno test --allow-net a_test.ts`" }, "deno test --allow-read"],
  "CI's options before a guide's": [{ "deno.json": "{}", "CLAUDE.md": "`deno test -A`", ...workflow("deno test --allow-env") }, "deno test --allow-env"],
  "a variant in a guide": [{ ...GRADLE, ".github/copilot-instructions.md": "`./gradlew testFossDebugUnitTest`" }, "./gradlew testFossDebugUnitTest"],
  "a variant as a guide's example": [{ ...GRADLE, "CLAUDE.md": "`./gradlew testDebugUnitTest --tests A` or `./gradlew test`" }, "./gradlew test"],
  "Cargo's features in a guide": [{ "Cargo.toml": "", "AGENTS.md": "`cargo test --all-features`" }, "cargo test --all-features"],
  "one test as a guide's example": [{ ...UNITTEST, "pyproject.toml": "", "CLAUDE.md": "`python -m unittest tests.test_a`" }, "python -m unittest"],
  "a guide's line for a folder": [{ "api/pyproject.toml": "", "CLAUDE.md": "`cd api && uv run --extra dev pytest`" }, "(cd api && uv run --extra dev pytest)"],
  "a guide's block for two folders": [{ "api/deno.json": "{}", "CLAUDE.md": "```\ncd web\ndeno test -A\n\ncd ../api/ # next\ndeno test --allow-env\n```\n" }, "(cd api && deno test --allow-env)"],
  "Python without tests beside a front end": [{ "pyproject.toml": "", ...sources("app", "py", 9), "web/package.json": npm({ test: "jest" }), ...sources("web", "ts", 4) }, "(cd web && npm test)"],
  "Python without tests, alone": [{ "pyproject.toml": "", ...sources("app", "py", 2) }, "pytest"],
  "tests that are only Rake's default": [{ Gemfile: "", Rakefile: "task default: 'test:unit'\n" }, "bundle exec rake", [], ["bundle exec rake release"]],
  "a test task beside Rake's default": [{ Gemfile: "", Rakefile: "task default: %w[lint test:unit]\ntask :test\n" }, "bundle exec rake test"],
  "a test task that Rake's default names": [{ Gemfile: "", Rakefile: "task default: %w[test test:slow]\n" }, "bundle exec rake test"],
  "a package that only Deno has locked": [{ "package.json": npm({ test: "vitest run", lint: "eslint .", fix: "eslint --fix ." }), "deno.lock": "{}" }, "deno task test", ["deno task lint"], ["deno task fix", "npm test"]],
  "a workspace that only Deno has locked": [{ "package.json": json({ workspaces: ["*"] }), "deno.lock": "{}", "a/package.json": npm({ test: "vitest run" }) }, "deno task -r test"],
  "a stray deno.lock below another lock file": [{ "pnpm-lock.yaml": "", "web/package.json": npm({ test: "jest" }), "web/deno.lock": "{}" }, "(cd web && pnpm test)"],
  "a melos script with filters": [{ "melos.yaml": "scripts:\n  test:\n    exec: dart test\n    packageFilters: { dirExists: test }\n" }, "melos run test --no-select", ["melos run test"]],
  "docker exec for agents": [{ ...SAIL, "CLAUDE.md": "`docker exec -it -u www shop php artisan test`" }, "docker exec -u www shop php artisan test", ["docker exec -u www shop php artisan test --filter A", "composer test"], ["docker exec -u www shop php artisan migrate"]],
  "a container as a choice for agents": [{ ...SAIL, "CLAUDE.md": "`composer test` or `docker compose exec shop php artisan test`" }, "composer test"],
  "docker exec in CI": [{ "manage.py": "", "ops/compose.yaml": "", ...workflow("docker exec -e A=1 shop ./manage.py test -v2") }, "docker exec -e 'A=1' shop ./manage.py test", ["docker exec -e A=1 shop ./manage.py test cart"]],
  "a container that CI makes for itself": [{ ...GO, ...workflow("docker exec fedora make test") }, "go test ./..."],
  "other things named test in a container": [{ ...GO, "CLAUDE.md": "`docker exec db psql test`, `docker compose exec web bin/console db:drop --env test`, `docker compose exec -u root test sh`, `docker exec web pip install pytest`" }, "go test ./...", [], ["docker exec db psql test", "docker compose exec -u root test rm a", "docker exec web pip install pytest"]],
  "a bare nx test": [{ "package.json": npm({ test: "nx test" }), "nx.json": "{}" }, "npx nx run-many -t test"],
  "a bare nx test with a default project": [{ "package.json": npm({ test: "nx test" }), "nx.json": json({ defaultProject: "a" }) }, "npm test"],
  "a container that CI runs beside Compose": [{ ...GO, "compose.yaml": "", ...workflow("docker run -d --name once img; docker exec once make test") }, "go test ./..."],
  "shell code in a container": [{ "manage.py": "", ...workflow('docker compose run web sh -c "./manage.py wait_for_db && ./manage.py test"; docker compose run web sh -c "rm -r test"') }, "docker compose run -T web sh -c './manage.py wait_for_db && ./manage.py test'", [], ["docker compose run web sh -c 'rm -r test'", "docker compose run -T web sh -c './manage.py wait_for_db && ./manage.py test; rm a'"]],
  "shell code in a guide's container": [{ "manage.py": "", "README.md": '## Tests\n`docker compose exec web bash -lc "cd app && pytest"`' }, "docker compose exec -T web bash -lc 'cd app && pytest'"],
  "shell code that reads its arguments": [{ ...GO, ...workflow("docker compose run web sh -c 'go test; $0'") }, "go test ./...", [], ["docker compose run web sh -c 'go test; $0' rm"]],
  "a service's entry point": [{ ...GO, ...workflow("docker compose run web sh -c 'test -f a'; docker compose run artisan test") }, "docker compose run -T artisan test"],
  "Rust with a site": [{ "Cargo.toml": "", "package.json": npm({ test: "jest" }), ...sources("src", "rs", 9), ...sources("book", "js", 1) }, "cargo test"],
};

test.each(Object.entries(REPOS))("%s", (_, [files, run, passing = [], blocked = []]) => {
  const { stack, passes } = fitted(files);
  expect([stack.commands.test, stack.problems]).toEqual([[run], []]);
  expect([run, ...stack.commands.lint, ...passing].filter((command) => !passes(command))).toEqual([]);
  expect(blocked.filter(passes)).toEqual([]);
  const saved = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  expect(fitted(Object.fromEntries(saved)).stack.jobs).toEqual(stack.jobs);
  const pasted = Object.entries(files).map(([name, text]) => [
    name,
    text.replaceAll(" ", "\u00A0").replaceAll("\n", "\r"),
  ]);
  expect(fitted(Object.fromEntries(pasted)).stack.jobs).toEqual(stack.jobs);
});

// biome-ignore format: a table
test.each([
  ["fetches", "go get ./...", "make test"],
  ["formats", "go fmt ./...", "make test"],
  ["puts tools on the machine", "GOBIN=/usr/local/bin go install a@v1", "make test"],
  ["cannot be read", "echo 'a", "make test"],
  ["formats, then deletes volumes", "go fmt ./...\n\tdocker compose down -v", "go test ./..."],
  ["drops changes", "git checkout -- .", "go test ./..."],
  ["acts as root", "sudo ./t", "go test ./..."],
])("a test target that %s is the repo's own, but no read-only agent's", (_, recipe, forHooks) => {
  const { stack, passes } = fitted({ ...GO, Makefile: `test: first\n\tgo test ./...\nfirst:\n\t${recipe}\n` });
  expect(stack).toMatchObject({
    commands: { test: ["make test"] },
    jobs: { test: { readOnly: [{ run: "go test ./..." }] } },
    testsForHooks: [forHooks],
  });
  expect([passes("make test"), passes("go test ./...")]).toEqual([false, true]);
});

test("tests in a container that format first are no read-only agent's", () => {
  const run = "docker compose run -T web sh -c 'black . && pytest'";
  const { stack, passes } = fitted({ "manage.py": "", ...workflow(run) });
  expect([stack.commands.test, passes(run)]).toEqual([[run], false]);
});

test("a script file is withheld if its namesake in another project writes", () => {
  const { stack, passes } = fitted({
    ...GO,
    "test.sh": "go test ./...\n",
    "a/go.mod": "",
    "a/test.sh": "go fmt ./...\n",
  });
  expect([stack.commands.test, passes("cd a && bash test.sh")]).toEqual([["bash test.sh"], false]);
});

test("each side's script is named, though a guide tells of the lesser one first", () => {
  const { stack } = fitted({
    "backend/go.mod": "",
    ...sources("backend", "go", 9),
    "frontend/package.json": npm({}, { devDependencies: { vitest: "1" } }),
    ...sources("frontend", "ts", 4),
    "run-backend-tests.sh": "./a\n",
    "test_frontend.sh": "./b\n",
    "AGENTS.md": "`bash test_frontend.sh` and `bash run-backend-tests.sh`",
  });
  expect(stack.commands.test).toEqual(["bash run-backend-tests.sh", "bash test_frontend.sh"]);
});

test("a key that is given twice is still a fault", () => {
  const { stack } = fitted({ "pyproject.toml": "[a.b]\nc = 1\n[a]\nb.c = 2\n" });
  expect([...stack.unreadable.keys()]).toEqual(["pyproject.toml"]);
});

test("a front end with only tests in a browser does not lead", () => {
  const web = { "web/package.json": npm({ "test:e2e": "playwright test" }), ...sources("web", "ts", 9) };
  const { stack } = fitted({ ...web, "api/go.mod": "", ...sources("api", "go", 4) });
  expect(stack.commands.test[0]).toBe("(cd api && go test ./...)");
});

test("a monorepo is described and built once", () => {
  expect(fitted(WORKSPACE).stack).toMatchObject({
    names: ["npm"],
    commands: { build: ["npm run --workspaces --if-present build"] },
  });
});

test("an app leads, though its assets have more files", () => {
  const assets = { "assets/package.json": npm({ test: "jest" }), ...sources("assets", "js", 9) };
  const { stack } = fitted({ "mix.exs": "", ...sources("lib", "ex", 4), ...assets });
  expect(stack.commands.test).toEqual(["mix test", "(cd assets && npm test)"]);
});

test("the largest project leads a root of another language", () => {
  const app = { "app/pubspec.yaml": "name: a\n", ...sources("app", "dart", 9) };
  const { stack } = fitted({ "Cargo.toml": "", ...sources("src", "rs", 4), ...app });
  expect(stack.commands.test).toEqual(["(cd app && dart test)", "cargo test"]);
});

test("the main language leads, though each of its packages is smaller than an editor's plugin", () => {
  const packages = ["a", "b"].map((name) => ({ [`${name}/pubspec.yaml`]: "", ...sources(name, "dart", 4) }));
  const plugin = { "vscode/package.json": npm({ test: "jest" }), ...sources("vscode", "ts", 5) };
  expect(fitted(Object.assign(plugin, ...packages)).stack.commands.test[0]).toBe("(cd a && dart test)");
});

test("a test target for a lesser language does not hide the main one's tests", () => {
  const { stack } = fitted({
    ...GO,
    Gemfile: "",
    Makefile: "test:\n\tgo test ./...\n",
    ...sources("lib", "rb", 9),
    ...sources("internal", "go", 4),
    ...workflow("bundle exec rake test:unit"),
  });
  expect(stack.commands.test).toEqual(["make test", "bundle exec rake test:unit"]);
});

test.each([
  ["pytest", "pytest"],
  ["pytest; cargo test", "cargo test"],
])("a Python package in Rust whose CI runs %j is tested by %s", (run, first) => {
  const manifests = { "Cargo.toml": "", "pyproject.toml": '[build-system]\nrequires = ["maturin>=1"]\n' };
  const { stack } = fitted({ ...manifests, ...sources("src", "rs", 9), ...workflow(run) });
  expect(stack.commands.test[0]).toBe(first);
});

test("the root leads a larger project of its own language", () => {
  const sample = { "Snapshots/Package.swift": "", ...sources("Snapshots", "swift", 9) };
  const { stack } = fitted({ "Package.swift": "", ...sources("Sources", "swift", 4), ...sample });
  expect(stack.commands.test[0]).toBe("swift test");
});

test("a root with no source of its own keeps its test script", () => {
  const { stack } = fitted({
    "package.json": npm({ test: "jest" }),
    "a/package.json": npm({ test: "ava" }),
    ...sources("a", "js", 9),
  });
  expect(stack.commands.test[0]).toBe("npm test");
});

test("a bundle's analysis is no lint", () => {
  const { stack } = fitted({ "package.json": npm({ analyze: "next build", lint: "eslint ." }) });
  expect(stack.commands.lint).toEqual(["npm run lint"]);
});

test("a comment names no tool", () => {
  const { stack } = fitted({
    "pyproject.toml": '[project]\ndescription = "black box"\ndependencies = ["ruff"] # was black\n',
    "api/pom.xml": "<project><!-- spotless --></project>",
  });
  expect(stack.commands.format).toEqual(["ruff format ."]);
});

test("ruff that is set to fix is told not to", () => {
  const { stack, passes } = fitted({ "pyproject.toml": "[tool.ruff]\nfix = true\n" });
  expect([stack.commands.lint[0], passes("ruff check .")]).toEqual(["ruff check --no-fix .", false]);
});

test.each([
  ["blue -q .", ["blue", "-q"]],
  ["make fmt", ["black"]],
])("with %j set as the format command, a file is formatted by %j", (format, command) => {
  const { project } = scratch({ "requirements.txt": "black" }, { git: false });
  expect(detectStack(project, { format: [format] }).formatters[0]).toMatchObject({ command });
});
