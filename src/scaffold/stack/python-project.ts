import type { Folder } from "./folder.ts";
import { type Table, tableAt, textsIn } from "./formats.ts";

const keysOf = (table: unknown, ...path: string[]) => Object.keys(tableAt(table, ...path));
const valuesOf = (table: unknown, ...path: string[]) => Object.values(tableAt(table, ...path));

function inPyproject(project: Table): unknown[] {
  const poetry = tableAt(project, "tool", "poetry");
  return [
    // A tool that is configured is in use, however it is installed.
    keysOf(project, "tool"),
    tableAt(project, "project").dependencies,
    ...valuesOf(project, "project", "optional-dependencies"),
    ...valuesOf(project, "dependency-groups"),
    ...valuesOf(project, "tool", "pdm", "dev-dependencies"),
    ...valuesOf(project, "tool", "hatch", "envs").map((env) => tableAt(env).dependencies),
    tableAt(project, "tool", "uv")["dev-dependencies"],
    keysOf(poetry, "dev-dependencies"),
    ...[poetry, ...valuesOf(poetry, "group")].map((group) => keysOf(group, "dependencies")),
  ];
}

function inIni(sections: Table): unknown[] {
  return [
    keysOf(sections).map((name) => name.replace(/^tool:/, "")),
    ...valuesOf(sections, "options.extras_require"),
    ...valuesOf(sections).flatMap((keys) =>
      ["deps", "install_requires", "tests_require"].map((key) => tableAt(keys)[key]),
    ),
  ];
}

/** The packages that a Python project requires or configures, in lower case. */
export function dependenciesOf(folder: Folder): string[] {
  const pipfile = folder.parsed("Pipfile", "TOML");
  const requirements = [
    ...inPyproject(folder.parsed("pyproject.toml", "TOML")),
    ...["setup.cfg", "tox.ini"].flatMap((name) => inIni(folder.parsed(name, "INI"))),
    keysOf(pipfile, "packages"),
    keysOf(pipfile, "dev-packages"),
    folder.names("setup.py", ...folder.matching(/requirements.*\.(txt|in)$/)),
    ...folder.glob("requirements").map((lists) => lists.names(...lists.matching(/\.(txt|in)$/))),
  ];
  return requirements.flatMap(textsIn).map((line) => /^[\w-]*/.exec(line.toLowerCase())?.[0] ?? "");
}

/** Whether the project's settings make a plain `ruff check` rewrite files. */
export function ruffFixes(folder: Folder): boolean {
  return folder
    .lineage()
    .flatMap((home) => [
      tableAt(home.parsed("pyproject.toml", "TOML"), "tool", "ruff"),
      home.parsed("ruff.toml", "TOML"),
      home.parsed(".ruff.toml", "TOML"),
    ])
    .some((settings) => settings.fix === true || settings["fix-only"] === true);
}

export function managerOf(folder: Folder): "uv" | "poetry" | "pdm" | "pip" {
  for (const home of folder.lineage()) {
    const project = home.parsed("pyproject.toml", "TOML");
    const tools = tableAt(project, "tool");
    const { "build-backend": backend = "poetry" } = tableAt(project, "build-system");
    // Beside another backend, Poetry's table is a leftover or a stub for a bot.
    const isSetUp = { uv: tools.uv, poetry: tools.poetry && String(backend).startsWith("poetry") };
    const locked = (["uv", "poetry", "pdm"] as const).find((name) => home.has(`${name}.lock`));
    const manager = locked ?? (["uv", "poetry"] as const).find((name) => isSetUp[name]);
    if (manager) return manager;
  }
  return "pip";
}

/** What starts a tool in the project's environment. */
export function prefixOf(folder: Folder): string {
  const manager = managerOf(folder);
  return manager === "pip" ? "" : `${manager} run `;
}
