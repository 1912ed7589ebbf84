const scripts = { test: "vitest run", build: "tsc", lint: "eslint ." };
const packageJson = (extra = {}) =>
  JSON.stringify({ scripts, devDependencies: { vitest: "1", prettier: "3" }, ...extra });
const pyproject =
  '[project]\nname = "app"\n[dependency-groups]\ndev = ["pytest", "ruff", "mypy"]\n[build-system]\n';

/** A small repo of each stack, with the command that runs its tests and a file that is one. */
export const STACKS = {
  npm: { files: { "package.json": packageJson() }, test: "npm test", testFile: "src/a.test.ts" },
  pnpm: {
    files: { "package.json": packageJson(), "pnpm-lock.yaml": "" },
    test: "pnpm test",
    testFile: "test/a.ts",
  },
  yarn: {
    files: { "package.json": packageJson({ packageManager: "yarn@4.1.0" }) },
    test: "yarn test",
    testFile: "a.spec.js",
  },
  bun: {
    files: { "package.json": packageJson(), "bun.lock": "" },
    test: "bun run test",
    testFile: "__tests__/a.js",
  },
  pip: {
    files: { "requirements.txt": "pytest\nblack\nflake8\n" },
    test: "pytest",
    testFile: "tests/test_a.py",
  },
  django: {
    files: { "requirements.txt": "django\n", "manage.py": "" },
    test: "python manage.py test",
    testFile: "app/tests.py",
  },
  uv: { files: { "pyproject.toml": pyproject, "uv.lock": "" }, test: "uv run pytest", testFile: "a_test.py" },
  poetry: {
    files: { "pyproject.toml": `${pyproject}[tool.poetry]\n` },
    test: "poetry run pytest",
    testFile: "conftest.py",
  },
  go: {
    files: { "go.mod": "module app\n", ".golangci.yml": "" },
    test: "go test ./...",
    testFile: "pkg/a_test.go",
  },
  cargo: {
    files: { "Cargo.toml": '[package]\nedition = "2024"\n' },
    test: "cargo test",
    testFile: "tests/a.rs",
  },
  bundler: {
    files: { Gemfile: 'gem "rspec"\ngem "rubocop"\n' },
    test: "bundle exec rspec",
    testFile: "spec/a_spec.rb",
  },
  rails: { files: { Gemfile: 'gem "rails"\n' }, test: "bin/rails test", testFile: "test/models/a_test.rb" },
  maven: {
    files: { "pom.xml": "<project>spotless checkstyle</project>" },
    test: "mvn test",
    testFile: "src/test/java/ATest.java",
  },
  gradle: {
    files: { "build.gradle.kts": "", gradlew: "" },
    test: "./gradlew test",
    testFile: "app/src/test/kotlin/ATest.kt",
  },
  make: {
    files: { Makefile: "all:\n\tcc a.c\ntest lint: all\n\t./t\n" },
    test: "make test",
    testFile: "tests/a.c",
  },
  monorepo: {
    files: {
      "apps/my web/package.json": packageJson(),
      "api/go.mod": "module api\n",
      "ml/pyproject.toml": pyproject,
    },
    test: "(cd 'apps/my web' && npm test)",
    testFile: "api/a_test.go",
  },
};

/** All that is written as code, bar the globs of test files. */
export const commandsInPrompt = (prompt) =>
  [...prompt.replace(/only these paths: .*?`\. /, "").matchAll(/`([^`]+)`/g)].map(([, command]) => command);
