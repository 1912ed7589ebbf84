import { posix } from "node:path";
import { remembered } from "../../../core/remembered.ts";
import { shellQuote } from "../../../core/shell-quote.ts";
import type { Folder } from "../folder.ts";
import { listOf, type Table, tableAt, textsIn } from "../formats.ts";
import { type Entry, type Runner, stepsOf, withShortForm, withValues } from "./runner.ts";

// biome-ignore format: a table
const CONFIGS = [
  "mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml",
];
const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks"];

/** A script in a task folder is a task, named after its path. */
function fileTasks(home: Folder, root: Folder, prefix = ""): Entry[] {
  const own = [...home.files].map((file): Entry => {
    const name = `${prefix}${file.replace(/\.\w+$/, "")}`.replace(/:_default$/, "");
    const header = /^# ?\[?MISE\]? +depends\w* *=(.*)/m.exec(home.read(file))?.[1];
    const path = home.pathOf(file).slice((root.path && root.path.length + 1) || 0);
    return [name, { run: [shellQuote(`./${path}`)], needs: header?.match(/[\w:*.-]+/g) ?? [] }];
  });
  return [...own, ...home.folders.flatMap((name) => fileTasks(home.child(name), root, `${prefix}${name}:`))];
}

function declaredTasks(tasks: unknown): Entry[] {
  return Object.entries(tableAt(tasks)).flatMap(([name, task]): Entry[] => {
    const { run = task, file, depends, depends_post: after, dir, alias } = tableAt(task);
    const called = listOf(run).flatMap((step) => [tableAt(step).task, ...listOf(tableAt(step).tasks)]);
    const script = {
      run: textsIn([...listOf(run), file]).map((code) => withValues(code)),
      needs: [depends, after, called]
        .flatMap((names) => stepsOf(names, "task"))
        .map((each) => each.replace(/ .*/, "")),
      dir: textsIn(dir)[0],
    };
    return [name, ...textsIn(alias)].map((each) => [each, script]);
  });
}

function tomlAt(folder: Folder, path: string): Table {
  return folder.glob(posix.dirname(path))[0]?.parsed(posix.basename(path), "TOML") ?? {};
}

export const mise: Runner = {
  name: "mise",
  read: remembered((folder: Folder) => {
    const file = CONFIGS.find((path) => folder.readAt(path));
    const config = file ? tomlAt(folder, file) : {};
    const included = textsIn(tableAt(config, "task_config").includes ?? TASK_FOLDERS).flatMap((path) =>
      path.endsWith(".toml")
        ? declaredTasks(tomlAt(folder, path))
        : folder.glob(path).flatMap((home) => fileTasks(home, folder)),
    );
    const scripts = new Map([...included, ...declaredTasks(config.tasks)]);
    return scripts.size > 0 ? { file: file ?? "mise-tasks", scripts } : undefined;
  }),
  spellings: (name) => withShortForm("mise", name),
};
