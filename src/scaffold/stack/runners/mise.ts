import { posix } from "node:path";
import { pathFrom } from "../../../core/paths.ts";
import { remembered } from "../../../core/remembered.ts";
import { shellQuote } from "../../../core/shell-quote.ts";
import type { Folder } from "../folder.ts";
import { listOf, type Table, tableAt, textsIn } from "../formats.ts";
import { unique } from "../toolchain.ts";
import { type Entry, type Runner, stepsOf, withShortForm, withValues } from "./runner.ts";

// biome-ignore format: a table
const CONFIGS = [
  "mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml",
];
const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks"];

/** In a monorepo, `:test` is the project's own task, and `...` in a path is any text. */
export const miseName = (written: string) => written.replace(/^:/, "").replace("...", "*");

/** A script in a task folder is a task, named after its path. */
function fileTasks(home: Folder, root: Folder, prefix = ""): Entry[] {
  const own = [...home.files].map((file): Entry => {
    const name = `${prefix}${file.replace(/\.\w+$/, "")}`.replace(/:_default$/, "");
    const header = /^# ?\[?MISE\]? +depends\w* *=(.*)/m.exec(home.read(file))?.[1];
    const path = home.pathOf(file).slice((root.path && root.path.length + 1) || 0);
    return [
      name,
      { run: [shellQuote(`./${path}`)], needs: header?.match(/[\w:*./-]+/g)?.map(miseName) ?? [] },
    ];
  });
  return [...own, ...home.folders.flatMap((name) => fileTasks(home.child(name), root, `${prefix}${name}:`))];
}

function declaredTasks(tasks: unknown, templates: Table): Entry[] {
  return Object.entries(tableAt(tasks)).flatMap(([name, task]): Entry[] => {
    const {
      run = task,
      file,
      depends,
      depends_post: after,
      dir,
      alias,
    } = {
      ...tableAt(templates, String(tableAt(task).extends)),
      ...tableAt(task),
    };
    const called = listOf(run).flatMap((step) => [tableAt(step).task, ...listOf(tableAt(step).tasks)]);
    const script = {
      run: textsIn([...listOf(run), file]).map((code) => withValues(code)),
      needs: [depends, after, called]
        .flatMap((names) => stepsOf(names, "task"))
        .map((each) => miseName(each.replace(/ .*/, ""))),
      dir: textsIn(dir)[0],
    };
    return [name, ...textsIn(alias)].map((each) => [each, script]);
  });
}

function tomlAt(folder: Folder, path: string): Table {
  return folder.glob(posix.dirname(path))[0]?.parsed(posix.basename(path), "TOML") ?? {};
}

const configFileOf = (folder: Folder) => CONFIGS.find((path) => folder.readAt(path));

function configOf(folder: Folder): Table {
  const file = configFileOf(folder);
  return file ? tomlAt(folder, file) : {};
}

const ownTasks = remembered((folder: Folder): Entry[] => {
  const config = configOf(folder);
  const inherited = folder.lineage().map((home) => tableAt(configOf(home), "task_templates"));
  const templates = Object.assign({}, ...inherited.toReversed());
  const included = textsIn(tableAt(config, "task_config").includes ?? TASK_FOLDERS).flatMap((path) =>
    path.endsWith(".toml")
      ? declaredTasks(tomlAt(folder, path), templates)
      : folder.glob(path).flatMap((home) => fileTasks(home, folder)),
  );
  return [...included, ...declaredTasks(config.tasks, templates)];
});

const isMonorepo = remembered((folder: Folder) =>
  Boolean(configOf(folder).monorepo_root ?? configOf(folder).experimental_monorepo_root),
);

const projectsOf = remembered((root: Folder): Folder[] => {
  const globs = textsIn(tableAt(configOf(root), "monorepo").config_roots ?? "**");
  return unique([root, ...globs.flatMap((glob) => root.glob(glob))]);
});

/** A monorepo's tasks under their names with a path, such as `//web:test`, as they run from its root. */
const tasksByPath = remembered((root: Folder): Entry[] =>
  (isMonorepo(root) ? projectsOf(root) : []).flatMap((home) => {
    const path = pathFrom(root.absolute, home.absolute);
    const prefix = `//${path}:`;
    return ownTasks(home).map(([name, { run, needs = [], dir = "." }]): Entry => {
      const inFull = needs.map((each) => (each.startsWith("//") ? each : prefix + each));
      return [prefix + name, { run, needs: inFull, dir: posix.join(path, dir) }];
    });
  }),
);

/**
 * The names that only the projects of a monorepo have. From its root, one runs in all of them.
 * Each comes with all that its guard pattern passes, which for `test` includes `//web:gen:test`.
 */
const onlyBelow = remembered((root: Folder): Map<string, string[]> => {
  const below = isMonorepo(root) ? projectsOf(root).flatMap(ownTasks) : [];
  const names = new Map(below.map(([name]): [string, string[]] => [name, []]));
  for (const [name] of ownTasks(root)) names.delete(name);
  for (const [full] of tasksByPath(root))
    for (const { index } of full.matchAll(/:/g)) names.get(full.slice(index + 1))?.push(full);
  return names;
});

export const mise: Runner = {
  name: "mise",
  read: remembered((folder: Folder) => {
    const scripts = new Map([
      ...ownTasks(folder),
      ...tasksByPath(folder),
      ...[...onlyBelow(folder)].map(([name, needs]): Entry => [name, { run: [], needs }]),
    ]);
    return scripts.size > 0 ? { file: configFileOf(folder) ?? "mise-tasks", scripts } : undefined;
  }),
  homeOf: (name, folder) => (name.startsWith("//") ? folder.lineage().find(isMonorepo) : undefined),
  spellings: (name, folder) =>
    onlyBelow(folder).has(name)
      ? [`mise run //...:${name}`, `mise run //*:${name}`]
      : withShortForm("mise", name),
};
