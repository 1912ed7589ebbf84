import { remembered } from "../../../core/remembered.ts";
import type { Folder } from "../folder.ts";
import { listOf, tableAt, textsIn } from "../formats.ts";
import { unique, when } from "../toolchain.ts";
import { denoTasks } from "./declared.ts";
import { type Runner, reader, type Script } from "./runner.ts";

const LOCK_FILES = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  yarn: ["yarn.lock", ".yarnrc.yml"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};
export const MANAGERS = Object.keys(LOCK_FILES) as (keyof typeof LOCK_FILES)[];
export type Manager = (typeof MANAGERS)[number] | "deno";

const manifestOf = (folder: Folder) => folder.parsed("package.json", "JSON");

export function managerOf(folder: Folder): { manager: Manager; home: Folder } {
  for (const home of folder.lineage()) {
    const declared = String(manifestOf(home).packageManager).split("@")[0];
    const manager =
      MANAGERS.find((name) => name === declared) ?? MANAGERS.find((name) => home.has(...LOCK_FILES[name]));
    if (manager) return { manager, home };
  }
  // Tools such as Netlify's leave a deno.lock in projects that another manager has locked.
  const home = folder.lineage().find((each) => each.has("deno.lock"));
  if (home) return { manager: "deno", home };
  return { manager: "npm", home: folder.lineage().find((home) => manifestOf(home).workspaces) ?? folder };
}

export function scriptSpellings(manager: Manager, script: string): string[] {
  if (manager === "deno") return [`deno task ${script}`];
  // `bun test` is bun's own runner, not the script.
  const hasShortForm = manager === "npm" ? script === "test" : manager !== "bun";
  return [...when(hasShortForm, `${manager} ${script}`), `${manager} run ${script}`];
}

/** The packages that a workspace's root lists. */
export const packagesOf = remembered((root: Folder): Folder[] => {
  const { workspaces } = manifestOf(root);
  const globs = [
    workspaces,
    tableAt(workspaces).packages,
    root.parsed("pnpm-workspace.yaml", "YAML").packages,
    root.parsed("lerna.json", "JSON").packages,
    when(root.has("nx.json"), "**"),
  ];
  return unique(globs.flatMap(textsIn).flatMap((glob) => root.glob(glob)));
});

export const packageScripts: Runner = {
  name: "package scripts",
  read: reader(["package.json"], (folder) => {
    const manifest = manifestOf(folder);
    return Object.entries(tableAt(manifest, "scripts")).map(([name, run]) => {
      const wireit = tableAt(manifest, "wireit", name);
      const needs = [`pre${name}`, `post${name}`, ...textsIn(wireit.dependencies)];
      return [name, { run: textsIn([run, wireit.command]), needs }];
    });
  }),
  spellings(script, folder) {
    const { manager } = managerOf(folder);
    // Deno prefers its own task of that name.
    return manager === "deno" && denoTasks.read(folder)?.scripts.has(script)
      ? []
      : scriptSpellings(manager, script);
  },
};

/** The task in `^build`, `web#build` and `{ target: "build" }`. */
const taskName = (entry: unknown) => String(tableAt(entry).target ?? entry).replace(/^.*[#^]/, "");

/** What turbo and nx run before a task, in any package. */
export const taskGraph: Runner = {
  name: "task graph",
  read: reader(["turbo.json", "turbo.jsonc", "nx.json", "project.json"], (folder, file) => {
    const config = folder.parsed(file, "JSONC");
    const scripts = new Map<string, Required<Omit<Script, "dir">>>();
    for (const [key, target] of Object.entries(
      tableAt(config.tasks ?? config.pipeline ?? config.targetDefaults ?? config.targets),
    )) {
      const { dependsOn, command, options } = tableAt(target);
      const { command: one, commands, fix } = tableAt(options);
      const script = scripts.get(taskName(key)) ?? { run: [], needs: [] };
      script.run.push(
        ...textsIn([command, one, ...listOf(commands).map((each) => tableAt(each).command ?? each)]),
        ...when(fix === true, "eslint --fix"),
        ...listOf(dependsOn).map((entry) => `turbo run ${taskName(entry)}`),
      );
      scripts.set(taskName(key), script);
    }
    return [...scripts];
  }),
  spellings: () => [],
};
