// The runners whose scripts stand in pyproject.toml.
import { shellQuote } from "../../../core/shell-quote.ts";
import type { Folder } from "../folder.ts";
import { listOf, tableAt, textsIn } from "../formats.ts";
import { prefixOf } from "../python-project.ts";
import { when } from "../toolchain.ts";
import { type Runner, reader, type Script, withPlaceholders } from "./runner.ts";

const toolTable = (folder: Folder, ...path: string[]) =>
  tableAt(folder.parsed("pyproject.toml", "TOML"), "tool", ...path);

/** In each of these runners, a step that starts with another script's name runs that script. */
function scriptOf(steps: string[], needs: string[] = [], scope = ""): Script {
  const run = steps.map((step) => withPlaceholders(step.replace(/^- /, "")));
  return { run, needs: [...needs, ...run.map((step) => scope + step.split(" ", 1)[0])] };
}

function declared(name: string, path: string[], scriptFor: (task: unknown, name: string) => Script) {
  return {
    name,
    read: reader(["pyproject.toml"], (folder) => {
      const tasks = Object.entries(toolTable(folder, ...path));
      return tasks.length > 0 ? tasks.map(([key, task]) => [key, scriptFor(task, key)]) : undefined;
    }),
  };
}

export const pdmScripts: Runner = {
  ...declared("pdm", ["pdm", "scripts"], (task, name) => {
    const { cmd = task, shell, composite } = tableAt(task);
    const line = Array.isArray(cmd) ? textsIn(cmd).map(shellQuote).join(" ") : cmd;
    return scriptOf([line, shell, composite].flatMap(textsIn), [`pre_${name}`, `post_${name}`]);
  }),
  // pdm's own commands come before a script of that name.
  spellings: (name) => [`pdm run ${name}`, ...when(/^(test|lint|type|check)/.test(name), `pdm ${name}`)],
};

function poeSteps(task: unknown): string[] {
  const { cmd, shell, ref, sequence, parallel, deps, switch: cases } = tableAt(task);
  const inner = [Array.isArray(task) ? task : [], sequence, parallel, cases].flatMap(listOf);
  return [
    ...[typeof task === "string" && task, cmd, shell, ref, deps].flatMap(textsIn),
    ...inner.flatMap(poeSteps),
  ];
}

export const poe: Runner = {
  ...declared("poe", ["poe", "tasks"], (task) => scriptOf(poeSteps(task))),
  spellings: (name, folder) => [`${prefixOf(folder)}poe ${name}`, `poe ${name}`],
};

/** What `hatch test` runs. */
export const HATCH_TEST = "hatch-test:run";

export const hatch: Runner = {
  name: "hatch",
  isIsolated: true,
  read: reader(["hatch.toml", "pyproject.toml"], (folder) => {
    const envs = {
      ...toolTable(folder, "hatch", "envs"),
      ...tableAt(folder.parsed("hatch.toml", "TOML"), "envs"),
    };
    const scripts = Object.entries(envs).flatMap(([env, settings]) => {
      const scope = env === "default" ? "" : `${env}:`;
      const builtIn = env === "hatch-test" && { run: "pytest" };
      return Object.entries({ ...builtIn, ...tableAt(settings, "scripts") }).map(
        ([name, steps]): [string, Script] => {
          const script = scriptOf(textsIn(steps), [], scope);
          // An environment inherits the scripts of the default one.
          return [
            scope + name,
            { ...script, needs: script.needs?.flatMap((each) => [each, each.slice(scope.length)]) },
          ];
        },
      );
    });
    return scripts.length > 0 ? scripts : undefined;
  }),
  spellings: (name) => [name === HATCH_TEST ? "hatch test" : `hatch run ${name}`],
};
