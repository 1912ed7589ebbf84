// The runners whose scripts stand in a JSON, YAML or TOML file.
import type { Folder } from "../folder.ts";
import { listOf, tableAt, textsIn } from "../formats.ts";
import { unique, when } from "../toolchain.ts";
import {
  type Entry,
  type Runner,
  reader,
  type Script,
  stepsOf,
  withShortForm,
  withValues,
} from "./runner.ts";

const each = (table: unknown, script: (value: unknown, name: string) => Script) =>
  Object.entries(tableAt(table)).map(([name, value]): Entry => [name, script(value, name)]);

const TASKFILES = ["Taskfile", "taskfile", "Taskfile.dist"].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);

function readTaskfile(folder: Folder, file: string, prefix = ""): Entry[] {
  const config = folder.parsed(file, "YAML");
  const own = each(config.tasks, (task) => {
    const { cmds = task, cmd, deps, dir, vars } = tableAt(task);
    const steps = [...listOf(cmds), ...listOf(cmd)].map((step) => tableAt(step).defer ?? step);
    const called = [...stepsOf(deps, "task"), ...textsIn(steps.map((step) => tableAt(step).task))];
    return {
      run: stepsOf(steps, "cmd").map((code) =>
        withValues(code, { ...tableAt(config.vars), ...tableAt(vars) }),
      ),
      needs: called.map((name) => (name[0] === ":" ? name.slice(1) : prefix + name)),
      dir: textsIn(dir)[0],
    };
  });
  const aliases = Object.entries(tableAt(config.tasks)).flatMap(([name, task]) =>
    textsIn(tableAt(task).aliases).map((alias): Entry => [alias, { run: [], needs: [prefix + name] }]),
  );
  const included = Object.entries(prefix.split(":").length > 2 ? {} : tableAt(config.includes)).flatMap(
    ([name, entry]) => {
      const [, path = "", base] = /^(.*?)\/?([^/]*\.ya?ml)?$/.exec(stepsOf(entry, "taskfile")[0] ?? "") ?? [];
      const [home] = folder.glob(path);
      const inner = base ?? home?.first(...TASKFILES);
      return home && inner ? readTaskfile(home, inner, `${prefix}${name}:`) : [];
    },
  );
  return [...[...own, ...aliases].map(([name, script]): Entry => [prefix + name, script]), ...included];
}

export const goTask: Runner = {
  name: "task",
  read: reader(TASKFILES, readTaskfile),
  spellings: (name) => [`task ${name}`],
};

export const composerScripts: Runner = {
  name: "composer",
  read: reader(["composer.json"], (folder, file) =>
    each(folder.parsed(file, "JSON").scripts, (steps) => ({
      // `@name` is another script, and `A\B::c` a PHP callback.
      run: textsIn(steps)
        .filter((step) => !/^[\w\\]+::\w+$/.test(step))
        .map((step) => step.replace(/^@(?=(php|composer) )/, "").replace(/^@/, "composer ")),
    })),
  ),
  spellings: (name) => [`composer ${name}`, `composer run ${name}`, `composer run-script ${name}`],
};

export const denoTasks: Runner = {
  name: "deno",
  read: reader(["deno.json", "deno.jsonc"], (folder, file) =>
    each(folder.parsed(file, "JSONC").tasks, (task) => ({
      run: stepsOf(task, "command"),
      needs: textsIn(tableAt(task).dependencies),
    })),
  ),
  spellings: (name) => [`deno task ${name}`],
};

export const pixi: Runner = {
  name: "pixi",
  read: reader(["pixi.toml", "pyproject.toml"], (folder, file) => {
    const parsed = folder.parsed(file, "TOML");
    const config = file === "pixi.toml" ? parsed : tableAt(parsed, "tool", "pixi");
    // A task may be given again for each feature and platform, and any of them may be the one that runs.
    const tables = [config, ...Object.values(tableAt(config, "feature"))]
      .flatMap((owner) => [owner, ...Object.values(tableAt(owner, "target"))])
      .map((owner) => tableAt(owner, "tasks"));
    const names = unique(tables.flatMap(Object.keys));
    const scripts = names.map((name): Entry => {
      const tasks = tables.flatMap((table) => listOf(table[name]));
      const needs = tasks.flatMap((task) => [task, tableAt(task)["depends-on"], tableAt(task).depends_on]);
      const run = tasks.map((task) => withValues(textsIn(tableAt(task).cmd ?? task).join(" ")));
      return [name, { run, needs: needs.flatMap((each) => stepsOf(each, "task")) }];
    });
    return scripts.length > 0 ? scripts : undefined;
  }),
  spellings: (name) => [`pixi run ${name}`],
};

const melosConfig = (folder: Folder) =>
  folder.has("melos.yaml")
    ? folder.parsed("melos.yaml", "YAML")
    : folder.parsed("pubspec.yaml", "YAML").melos;

export const melos: Runner = {
  name: "melos",
  read: reader(["melos.yaml", "pubspec.yaml"], (folder) => {
    const config = melosConfig(folder);
    if (!config) return undefined;
    return each(tableAt(config).scripts, (script) => {
      const { run = script, exec, steps } = tableAt(script);
      return { run: [run, exec, steps].flatMap(textsIn), needs: textsIn(steps) };
    });
  }),
  // A script with filters asks which package to run in.
  spellings: (name, folder) => [
    ...when(tableAt(melosConfig(folder), "scripts", name).packageFilters, `melos run ${name} --no-select`),
    ...withShortForm("melos", name),
  ],
};
