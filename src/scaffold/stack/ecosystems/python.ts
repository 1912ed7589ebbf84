import { basename } from "node:path";
import type { Folder } from "../folder.ts";
import { type Ecosystem, type Job, type Task, task, when } from "../toolchain.ts";

const MANAGERS = {
  uv: {
    prefix: "uv run ",
    audit: "uv run --with pip-audit pip-audit",
    outdated: "uv tree --frozen --outdated",
  },
  poetry: { prefix: "poetry run ", audit: "poetry run pip-audit", outdated: "poetry show --outdated" },
  pip: { prefix: "", audit: "pip-audit", outdated: "pip list --outdated" },
};

const MANIFESTS = /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile|.*requirements.*\.(txt|in))$/;
const PYTHONS = ["python", "python3", ".venv/bin/python", "venv/bin/python"];

const ACTIVATE = ["source", "."].flatMap((run) =>
  [".venv", "venv"].map((home) => `${run} ${home}/bin/activate`),
);

function spellings(prefix: string, tool: string): string[] {
  const forms = prefix
    ? [prefix + tool, `${prefix}python -m ${tool}`]
    : [`.venv/bin/${tool}`, `venv/bin/${tool}`, ...PYTHONS.map((python) => `${python} -m ${tool}`)];
  return [...forms, tool];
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

function testing(folder: Folder, prefix: string, manifest: string): { framework: string; task: Task } {
  const hasPytest = /\bpytest\b/i.test(manifest) || folder.has("pytest.ini", "conftest.py");
  const through = (start: string) =>
    task("test", `${prefix}python ${start}`, ...PYTHONS.map((python) => `${prefix}${python} ${start}`));
  if (!hasPytest && folder.has("manage.py"))
    return { framework: "Django's runner", task: through("manage.py test") };
  if (!hasPytest && usesUnittest(folder)) return { framework: "unittest", task: through("-m unittest") };
  return { framework: "pytest", task: toolTask("test", prefix, "pytest") };
}

function managerOf(folder: Folder): keyof typeof MANAGERS {
  for (const home of folder.lineage()) {
    const settings = home.read("pyproject.toml");
    if (home.has("uv.lock") || /^\s*\[\s*tool\.uv\b/m.test(settings)) return "uv";
    if (home.has("poetry.lock") || /^\s*\[\s*tool\.poetry\b/m.test(settings)) return "poetry";
  }
  return "pip";
}

const everywhere = (tool: string) => Object.values(MANAGERS).flatMap(({ prefix }) => spellings(prefix, tool));

export const python: Ecosystem = {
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
  detect(folder) {
    if (basename(folder.path) === "requirements") return undefined;
    const manifests = folder.matching(MANIFESTS);
    const lists = folder.folders.includes("requirements") ? folder.child("requirements") : undefined;
    const listed = lists?.read(...lists.matching(/\.(txt|in)$/)) ?? "";
    if (manifests.length === 0 && !listed && !folder.has("manage.py", "pytest.ini")) return undefined;
    const manifest = `${folder.read(...manifests)}\n${listed}`.replace(/^\s*#.*$/gm, "");
    const name = managerOf(folder);
    const { prefix, audit, outdated } = MANAGERS[name];
    const uses = (tool: string) =>
      new RegExp(`\\b${tool}\\b`, "i").test(manifest) ||
      folder.matching(new RegExp(`^\\.?${tool}(\\.|$)`)).length > 0;
    const tests = testing(folder, prefix, manifest);
    const formatter = uses("black") ? "black" : uses("ruff") ? "ruff format" : undefined;
    return {
      name,
      tasks: [
        { ...tests.task, allow: [...tests.task.allow, ...ACTIVATE] },
        ...when(name !== "pip" && manifest.includes("[build-system]"), task("build", `${name} build`)),
        ...when(uses("ruff"), toolTask("lint", prefix, "ruff check", " .")),
        ...when(formatter, toolTask("lint", prefix, `${formatter} --check`, " .")),
        ...when(uses("flake8") && !uses("ruff"), toolTask("lint", prefix, "flake8")),
        ...when(uses("mypy"), toolTask("lint", prefix, "mypy", " .")),
        ...when(uses("pyright"), toolTask("lint", prefix, "pyright")),
        ...when(formatter, task("format", `${prefix}${formatter} .`)),
        task("audit", audit, audit, "pip-audit"),
        task("outdated", outdated),
      ],
      testFramework: tests.framework,
      formatter: formatter
        ? { files: ["**/*.{py,pyi}"], command: (prefix + formatter).split(" ") }
        : undefined,
      isWorkspace: manifest.includes("tool.uv.workspace"),
      manifest,
    };
  },
};
