import { pathFrom } from "../../core/paths.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { Folder } from "./folder.ts";
import { listOf, type Table, tableAt, textsIn } from "./formats.ts";
import { withValues } from "./runners/runner.ts";

const MAX_WORKFLOWS = 8;
/** The names of workflows that check a change, surest first. */
const CHECKS = [/^(ci|test(s|ing)?|unit|main|build|checks?|pr|pull.requests?)\b/i, /test|spec|\bci\b/i, /./];
const sureness = (name: string) => CHECKS.findIndex((pattern) => pattern.test(name));
const OTHER_WORK = /release|publish|deploy|docs|pages|stale|label|codeql|nightly|bench|fuzz|lock|issue/i;

/** A command that CI runs. */
export interface CiCommand {
  command: SimpleCommand;
  /** From the repo's root. */
  folder: string;
  file: string;
}

type CiStep = { run: unknown; dir?: unknown; values?: Table };

/** A job's matrix variables, each with its first value and then each with its last. */
function matrixOf(job: unknown): Table[] {
  const { include, ...lists } = tableAt(job, "strategy", "matrix");
  return (include || Object.keys(lists).length > 0 ? [0, -1] : [0]).map((at) => {
    const entries = Object.entries({ ...tableAt(listOf(include).at(at)), ...lists });
    return Object.fromEntries(entries.map(([name, values]) => [`matrix.${name}`, listOf(values).at(at)]));
  });
}

function githubSteps(workflow: unknown): CiStep[] {
  const dirOf = (owner: unknown) => tableAt(owner, "defaults", "run")["working-directory"];
  return Object.values(tableAt(workflow, "jobs")).flatMap((job) =>
    matrixOf(job).flatMap((values) =>
      listOf(tableAt(job).steps).map((step) => ({
        run: tableAt(step).run,
        dir: tableAt(step)["working-directory"] ?? dirOf(job) ?? dirOf(workflow),
        values,
      })),
    ),
  );
}

function circleSteps(config: unknown): CiStep[] {
  return Object.values(tableAt(config, "jobs")).flatMap((job) =>
    listOf(tableAt(job).steps).map((step) => {
      const { run } = tableAt(step);
      return { run: tableAt(run).command ?? run, dir: tableAt(run).working_directory };
    }),
  );
}

/** The commands of the workflows that check a change, on GitHub, GitLab and CircleCI. */
export function ciCommands(root: Folder): CiCommand[] {
  const github = root.glob(".github/workflows").flatMap((home) =>
    home
      .matching(/\.ya?ml$/)
      .filter((name) => /test/i.test(name) || !OTHER_WORK.test(name))
      .sort((a, b) => sureness(a) - sureness(b))
      .slice(0, MAX_WORKFLOWS)
      .map((name) => ({ file: home.pathOf(name), steps: githubSteps(home.parsed(name, "YAML")) })),
  );
  const jobs = Object.values(root.parsed(".gitlab-ci.yml", "YAML"));
  const gitlab = { file: ".gitlab-ci.yml", steps: jobs.map((job): CiStep => ({ run: tableAt(job).script })) };
  const circle = root.glob(".circleci").map((home) => ({
    file: home.pathOf("config.yml"),
    steps: circleSteps(home.parsed("config.yml", "YAML")),
  }));
  const seen = new Set<string>();
  return [...github, gitlab, ...circle].flatMap(({ file, steps }) =>
    steps.flatMap(({ run, dir = ".", values }) => {
      const [home] = root.glob(withValues(String(dir), values));
      const code = withValues(textsIn(run).join("\n"), values);
      const key = `${home?.path}\0${code}`;
      if (seen.has(key)) return [];
      seen.add(key);
      const commands = home && code ? analyzeShell(code, { cwd: home.absolute }).commands : [];
      return commands.flatMap((command) =>
        command.cwd ? { command, file, folder: pathFrom(root.absolute, command.cwd) } : [],
      );
    }),
  );
}
