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

/** Actions that run what they are given, and how their inputs make the command. */
// biome-ignore format: a table
const RUNNING_ACTIONS: { uses: RegExp; program?: string; inputs: string[] }[] = [
  { uses: /retry|xvfb|headless-gui|android-emulator-runner/i, inputs: ["command", "run", "script"] },
  { uses: /gradle-(build|command)-action|setup-gradle/, program: "./gradlew", inputs: ["arguments"] },
  { uses: /^actions-rs\/cargo@/, program: "cargo", inputs: ["command", "args"] },
];

function codeOf(step: unknown): unknown {
  const { run, uses } = tableAt(step);
  const { program = "", inputs = [] } =
    RUNNING_ACTIONS.find((action) => action.uses.test(String(uses))) ?? {};
  const given = inputs.flatMap((name) => textsIn(tableAt(step, "with")[name])).join(" ");
  return given ? `${program} ${program ? given.replaceAll("\n", " ") : given}` : run;
}

/** A step, or in its place those of the repo's own action that it uses. */
function withActionSteps(root: Folder, step: unknown): unknown[] {
  const { uses } = tableAt(step);
  const [home] = typeof uses === "string" && uses.startsWith("./.github/") ? root.glob(uses) : [];
  const file = home?.first("action.yml", "action.yaml");
  return home && file ? listOf(tableAt(home.parsed(file, "YAML"), "runs").steps) : [step];
}

function githubSteps(root: Folder, workflow: unknown): CiStep[] {
  const dirOf = (owner: unknown) => tableAt(owner, "defaults", "run")["working-directory"];
  return Object.values(tableAt(workflow, "jobs")).flatMap((job) =>
    matrixOf(job).flatMap((values) =>
      listOf(tableAt(job).steps)
        .flatMap((step) => withActionSteps(root, step))
        .map((step) => ({
          run: codeOf(step),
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
      .map((name) => ({ file: home.pathOf(name), steps: githubSteps(root, home.parsed(name, "YAML")) })),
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
