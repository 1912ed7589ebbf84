import { pathFrom } from "../../core/paths.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import type { Folder } from "./folder.ts";
import { listOf, type Table, tableAt, textsIn } from "./formats.ts";
import { withValues } from "./runners/runner.ts";

const MAX_WORKFLOWS = 8;
/** The names of workflows that check a change, surest first. */
const CHECKS = [/^(ci|test(s|ing)?|unit|main|build|checks?|pr|pull.requests?)\b/i, /test|spec|\bci\b/i, /./];
const sureness = (name: string) => CHECKS.findIndex((pattern) => pattern.test(name));
const OTHER_WORK = /release|publish|deploy|docs|pages|stale|label|codeql|nightly|bench|fuzz|lock|issue/i;

/** A command that CI runs, or that a guide tells of. */
export interface CiCommand {
  command: SimpleCommand;
  /** From the repo's root. */
  folder: string;
  file: string;
  origin: "ci" | "guide" | "guide for agents";
}

type CiStep = { run: unknown; dir?: unknown; values?: Table; env?: Record<string, string> };

/** The variables that a workflow, a job and a step set to plain text. */
function envOf(...owners: unknown[]): Record<string, string> {
  const all = Object.entries(Object.assign({}, ...owners.map((owner) => tableAt(owner, "env"))));
  return Object.fromEntries(
    all.flatMap(([name, value]) =>
      typeof value === "string" && !value.includes("$") ? [[name, value]] : [],
    ),
  );
}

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
          env: envOf(workflow, job, step),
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

const asksVersion = ({ args }: SimpleCommand) => /^--(atleast-)?version$/.test(args.at(0)?.text ?? "");

/** `coverage run --branch -m pytest` as `python -m pytest`. */
function withoutCoverage(command: SimpleCommand): SimpleCommand {
  const { words } = command;
  const start = words.findIndex(({ text }, at) => text === "coverage" && words[at + 1]?.text === "run");
  const end = words.findIndex(({ text }) => text === "-m");
  if (start < 0 || end < start) return command;
  return withWords(command, words.toSpliced(start, end - start, literal("python")));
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
    steps.flatMap(({ run, dir = ".", values: matrix, env = {} }) => {
      const named = Object.entries(env).map(([name, value]) => [`env.${name}`, value]);
      const values = { ...matrix, ...Object.fromEntries(named) };
      const [home] = root.glob(withValues(String(dir), values));
      const code = withValues(textsIn(run).join("\n"), values);
      const key = `${home?.path}\0${code}\0${code.includes("$") ? named : ""}`;
      if (seen.has(key)) return [];
      seen.add(key);
      const commands =
        home && code ? analyzeShell(code, { cwd: home.absolute, variables: env }).commands : [];
      return commands
        .map(withoutCoverage)
        .flatMap((command) =>
          command.cwd && !asksVersion(command)
            ? { command, file, folder: pathFrom(root.absolute, command.cwd), origin: "ci" as const }
            : [],
        );
    }),
  );
}
