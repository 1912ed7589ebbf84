import { basename } from "node:path";
import type { Folder } from "../folder.ts";
import { tableAt, textsIn } from "../formats.ts";
import { dependenciesOf, managerOf, ruffFixes } from "../python-project.ts";
import { hasProse } from "../test-words.ts";
import { asTyped, type Ecosystem, type Job, spare, type Task, task, unique, when } from "../toolchain.ts";

const MANAGERS = {
  uv: {
    prefix: "uv run ",
    audit: "uv run --with pip-audit pip-audit",
    outdated: "uv tree --frozen --outdated",
  },
  poetry: { prefix: "poetry run ", audit: "poetry run pip-audit", outdated: "poetry show --outdated" },
  pdm: { prefix: "pdm run ", audit: "pdm run pip-audit", outdated: "pdm outdated" },
  pip: { prefix: "", audit: "pip-audit", outdated: "pip list --outdated" },
};

const NATIVE_BUILD = /^(maturin|setuptools.rust|scikit.build|meson.python|pybind11|nanobind)/;

/** Spare checks: each passes where the project uses the tool that is its first word. */
const SPARE_CHECKS = [
  "isort --check",
  "isort --check-only",
  "pylint",
  "bandit",
  "basedpyright",
  "pyrefly check",
];
const COVERAGE = ["run -m pytest", "run manage.py test", "report"];

const DJANGO: [Job, command: string][] = [
  ["test", "test"],
  ["lint", "check"],
  ["lint", "makemigrations --check --dry-run"],
];

const ACTIVATE = ["source", "."].flatMap((run) =>
  [".venv", "venv"].map((home) => `${run} ${home}/bin/activate`),
);

/** With or without its manager, since an active environment or a container needs none. */
const pythons = (prefix: string, start: string) =>
  [`${prefix}python`, "python", "python3"].map((python) => `${python} ${start}`);

const spellings = (prefix: string, tool: string) => [prefix + tool, tool, ...pythons(prefix, `-m ${tool}`)];

const pythonTask = (job: Job, prefix: string, start: string) =>
  task(job, `${prefix}python ${start}`, ...pythons(prefix, start));

function djangoTask(job: Job, prefix: string, command: string): Task {
  const { run, allow } = pythonTask(job, prefix, `manage.py ${command}`);
  return { job, run, allow: [...allow, `${prefix || "./"}manage.py ${command} *`] };
}

function toolTask(job: Job, prefix: string, tool: string, rest = ""): Task {
  return task(job, prefix + tool + rest, ...spellings(prefix, tool));
}

function usesUnittest(folder: Folder): boolean {
  const homes = [
    folder,
    ...folder.folders.filter((name) => /^tests?$/.test(name)).map((name) => folder.child(name)),
  ];
  return homes.some((home) =>
    /^(import|from) unittest\b(?!\.mock| import mock)/m.test(
      home.read(...home.matching(/^test.*\.py$/).slice(0, 1)),
    ),
  );
}

const hasTestFiles = (folder: Folder) =>
  [".", "*", "*/*"].some((glob) =>
    folder.glob(glob).some((home) => home.matching(/^test.*\.py$|_test\.py$/)[0]),
  );

const UV_PYTEST = /^uv run (.*?)(?<!--with )(?<!\S)pytest(?!\S)/;
const UV_DEPENDENCIES = /--(all-(extras|groups)|(extra|group)[ =]\w[\w-]*)(?!\S)/g;

/** uv runs it only with the extras and groups that bring it: those that all of CI's runs ask for. */
function pytestUnderUv(commands: string[][]): string | undefined {
  const runs = commands
    .flatMap((words) => UV_PYTEST.exec(words.join(" "))?.[1] ?? [])
    .map((options): string[] => options.match(UV_DEPENDENCIES) ?? []);
  const needed = runs[0]?.filter((option) => runs.every((each) => each.includes(option)));
  return needed && ["uv run", ...needed, "pytest"].join(" ");
}

/** Where CI runs unittest in one way only, that says where the tests are. */
function unittestTask(prefix: string): Task {
  const usual = pythonTask("test", prefix, "-m unittest");
  const asInCi = (commands: string[][]) => {
    const runs = commands
      .filter((words) => words.join(" ").includes(" -m unittest"))
      .map((words) =>
        words.slice(words.indexOf("unittest") + 1).filter((word) => !/^(-v|--verbose)$/.test(word)),
      );
    const [only, more] = unique(runs.map((words) => [usual.run, ...words.map(asTyped)].join(" ")));
    const [words = []] = runs;
    return !more && !hasProse(words, 0) && words.every((word) => /^[\w.*/=-]+$/.test(word))
      ? only
      : undefined;
  };
  return { ...usual, asInCi };
}

function testing(folder: Folder, prefix: string, dependencies: string[]): { framework: string; task: Task } {
  const hasPytest =
    dependencies.some((name) => /^pytest\b/.test(name)) || folder.has("pytest.ini", "conftest.py");
  if (!hasPytest && folder.has("manage.py"))
    return { framework: "Django's runner", task: djangoTask("test", prefix, "test") };
  if (!hasPytest && usesUnittest(folder)) return { framework: "unittest", task: unittestTask(prefix) };
  const isBlind = !hasPytest && !hasTestFiles(folder);
  return {
    framework: "pytest",
    task: { ...toolTask("test", prefix, "pytest"), asInCi: pytestUnderUv, trustsGuides: true, isBlind },
  };
}

const hasTestFolder = ({ folders }: Folder) => folders.some((name) => /^test(s|ing)?$/.test(name));
const isTestedFromAbove = (folder: Folder) =>
  folder.path !== "" &&
  !hasTestFolder(folder) &&
  folder.lineage().some((home) => home.has("pyproject.toml") && hasTestFolder(home));

const everywhere = (tool: string) => Object.values(MANAGERS).flatMap(({ prefix }) => spellings(prefix, tool));

export const python: Ecosystem = {
  manifests:
    /^(pyproject\.toml|setup\.(py|cfg)|(tox|pytest)\.ini|Pipfile|requirements|(manage|noxfile)\.py|.*requirements.*\.(txt|in))$/,
  extensions: ["py"],
  testPaths: ["**/test_*.py", "**/*_test.py", "**/{conftest,tests}.py"],
  usual: {
    test: [...everywhere("pytest"), "python -m unittest", "python3 -m unittest", "python manage.py test"],
    build: ["uv build", "poetry build"],
    lint: ["ruff check", "mypy"].flatMap((tool) =>
      Object.values(MANAGERS).map(({ prefix }) => prefix + tool),
    ),
    audit: Object.values(MANAGERS).map(({ audit }) => audit),
    outdated: Object.values(MANAGERS).map(({ outdated }) => outdated),
  },
  detect(folder, manifests) {
    if (basename(folder.path) === "requirements") return undefined;
    // Inside a package, setup.py is a module like any other.
    if (folder.path && folder.has("__init__.py") && !folder.has("pyproject.toml", "manage.py"))
      return undefined;
    // Django's src/manage.py marks no project where the one above has the dependencies and pytest.
    const isAboveTested = (home: Folder) =>
      home.has("pyproject.toml") && dependenciesOf(home).includes("pytest");
    if (`${manifests}` === "manage.py" && folder.path && folder.lineage().some(isAboveTested))
      return undefined;
    const dependencies = dependenciesOf(folder);
    if (manifests.every((name) => name === "requirements") && dependencies.length === 0) return undefined;
    const project = folder.parsed("pyproject.toml", "TOML");
    const name = managerOf(folder);
    const { prefix, audit, outdated } = MANAGERS[name];
    const uses = (tool: string) =>
      dependencies.includes(tool) || folder.matching(new RegExp(`^\\.?${tool}(\\.|$)`)).length > 0;
    const tests = testing(folder, prefix, dependencies);
    const formatter = uses("black") ? "black" : uses("ruff") ? "ruff format" : undefined;
    return {
      name,
      tasks: [
        { ...tests.task, allow: [...tests.task.allow, ...ACTIVATE], isSpare: isTestedFromAbove(folder) },
        ...when(
          tests.framework === "pytest" && (usesUnittest(folder) || !uses("pytest")),
          spare(unittestTask(prefix)),
        ),
        ...when(folder.has("Pipfile"), spare(task("test", `pipenv run ${tests.task.run}`))),
        ...(folder.has("manage.py") ? DJANGO : []).map(([job, command]) =>
          spare(djangoTask(job, prefix, command)),
        ),
        ...when(name !== "pip" && project["build-system"], task("build", `${name} build`)),
        ...when(
          uses("ruff"),
          toolTask("lint", prefix, ruffFixes(folder) ? "ruff check --no-fix" : "ruff check", " ."),
        ),
        ...when(formatter, toolTask("lint", prefix, `${formatter} --check`, " .")),
        ...when(
          formatter,
          spare(
            task(
              "lint",
              `${prefix}${formatter} --diff`,
              `${prefix}${formatter} --diff`,
              `${formatter} --diff`,
            ),
          ),
        ),
        ...SPARE_CHECKS.filter((check) => uses(check.split(" ")[0] as string)).map((check) =>
          spare(toolTask("lint", prefix, check)),
        ),
        ...(uses("coverage") || uses("pytest-cov") ? COVERAGE : []).map((rest) =>
          spare(task("lint", `${prefix}coverage ${rest}`, `${prefix}coverage ${rest}`, `coverage ${rest}`)),
        ),
        ...when(uses("flake8") && !uses("ruff"), toolTask("lint", prefix, "flake8")),
        ...when(
          uses("mypy"),
          toolTask("lint", prefix, "mypy", tableAt(project, "tool", "mypy").files ? "" : " ."),
        ),
        ...when(uses("ty"), toolTask("lint", prefix, "ty check")),
        ...when(uses("pyright"), toolTask("lint", prefix, "pyright")),
        ...when(formatter, task("format", `${prefix}${formatter} .`)),
        task("audit", audit, audit, "pip-audit"),
        task("outdated", outdated),
      ],
      testFramework: tests.framework,
      formatter: formatter
        ? { files: ["**/*.{py,pyi}"], command: (prefix + formatter).split(" ") }
        : undefined,
      isBinding: textsIn(tableAt(project, "build-system").requires).some((name) => NATIVE_BUILD.test(name)),
      isWorkspace: Boolean(tableAt(project, "tool", "uv").workspace),
      dependencies,
    };
  },
};
