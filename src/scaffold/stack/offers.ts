import { join, posix } from "node:path";
import { shellQuote } from "../../core/shell-quote.ts";
import { isExecutable } from "./executable.ts";
import type { Folder } from "./folder.ts";
import type { Project } from "./projects.ts";
import { make } from "./runners/make.ts";
import { packageScripts } from "./runners/packages.ts";
import { HATCH_TEST } from "./runners/pyproject.ts";
import { tox, VERSION_ENV } from "./runners/python.ts";
import type { Runner, Script } from "./runners/runner.ts";
import { NO_CHECK } from "./test-words.ts";
import { type Job, type Task, task } from "./toolchain.ts";

/** How sure it is that a command is the one for its job, surest first. Of two alike, the one that CI runs wins. */
export const RANK = {
  /** A run in the app's container that agents are told of. It ties with a script that CI runs. */
  forAgents: -1,
  script: 0,
  scriptFile: 10,
  /** A task named `test`, or Rake's default, that CI runs and that we do not read. */
  taskInCi: 15,
  /** A usual command that CI runs, and a spare one that it does. */
  inCi: 20,
  spareInCi: 25,
  isolated: 30,
  /** Such as `test:unit`. */
  most: 40,
  /** `bin/test`. */
  inBin: 45,
  /** What a guide alone tells of. */
  inGuide: 48,
  usual: 50,
  /** A test command of CI's, for a tool that no manifest shows. */
  unknownInCi: 55,
  /** Such as `test:e2e`. */
  other: 60,
  spare: 70,
};

/** A command that could do a job, in the folder where it runs. */
export interface Offer extends Task {
  folder: Folder;
  source: string;
  rank: number;
  /** A prompt names one command of each kind: a linter, a type check and a format check, say. */
  kind: string;
  /** Set for a runner's script. */
  script?: { runner: Runner; name: string };
  /** Set for a script file: its path from `folder`. */
  file?: string;
  /** What it does in a container besides testing, as a clause. No read-only agent and no hook gets it. */
  doesMore?: string;
  isInCi?: boolean;
  isInGuide?: boolean;
  /** Nothing but a guide tells of it. */
  isOnlyInGuide?: boolean;
}

/** The kind of a script whose name does not say what it is for. */
export const UNNAMED = "unnamed";

interface Role {
  job: Job;
  /** Where a job has several kinds. */
  kind?: string;
  /** The names of a script that does the whole job, most of it, or some part. */
  whole: RegExp;
  most?: RegExp;
  part?: RegExp;
}

// biome-ignore format: a table
const ROLES: Role[] = [
  { job: "test", whole: /^tests?$/, most: /^(tests?[:_-](unit|all|ci|run|tests?)|(unit|all|run)[:_-]?tests?|unit|(tests?[:_-])?(phpunit|pest|pytest|jest|vitest|mocha|r?spec))$/, part: /(^|[:_-])((quick|fast|short|smoke|unit|functional|integration|doc)?tests?|e2e)([:_-]|$)/ },
  { job: "build", whole: /^(build|compile)$/, most: /^all$/ },
  { job: "lint", whole: /^(lint|analy[sz]e)$/, most: /^(lint[:_-](check|all)|test:(es)?lint|vet|clippy|phpstan|eslint|flake8|style|cs)$/, part: /(^|[:_-])lint([:_-]|$)|^(check|validate|verify)([:_-]|$)/ },
  { job: "lint", kind: "types", whole: /^(type[:_-]?check|check[:_-]types?|tsc([:_-]check)?|typing|mypy)$/, most: /^(test:(types?|type-?check)|types:check)$/, part: /^(type-?check|tsc)[:_-]/ },
  { job: "lint", kind: "layout", whole: /^((format|fmt|prettier)[:_-]check|check[:_-](format|fmt))$/ },
  { job: "format", whole: /^(format|fmt)$/ },
  { job: "audit", whole: /^audit$/ },
];
/** Names that mean tests to one runner alone. */
const TEST_NAMES: Record<string, [name: string, rank: number]> = {
  make: ["check", RANK.other],
  hatch: [HATCH_TEST, RANK.isolated],
  tox: ["py", RANK.isolated],
};
const PLAIN_NAME = /^\w[\w:.-]*$/;

function roleOf(runner: Runner, name: string): { job: Job; kind: string; rank: number } {
  const [testName, testRank = 0] = TEST_NAMES[runner.name] ?? [];
  if (name === testName) return { job: "test", kind: "test", rank: testRank };
  for (const [share, rank] of [
    ["whole", runner.isIsolated ? RANK.isolated : RANK.script],
    ["most", RANK.most],
    ["part", RANK.other],
  ] as const) {
    const role = ROLES.find((each) => each[share]?.test(name));
    // In package.json, `analyze` weighs a bundle.
    if (runner === packageScripts && name.startsWith("analy")) break;
    if (role) return { job: role.job, kind: role.kind ?? role.job, rank };
  }
  if (runner === tox && VERSION_ENV.test(name)) return { job: "test", kind: "test", rank: RANK.other };
  // Only what it runs can tell.
  return { job: "lint", kind: UNNAMED, rank: RANK.spare };
}

const SIDE = "(py|python|go|rs|rust|php|rb|ruby|js|ts|node|backend|be|server|api|frontend|fe|web|client|app)";
const SIDE_NAME = `(?:${SIDE}[:_-]?tests?|tests?[:_-]${SIDE})`;
const SIDE_TESTS = new RegExp(`^${SIDE_NAME}$`);
const SIDE_FILE = new RegExp(`^(?:run[_-])?${SIDE_NAME}\\.sh$`);

const sideIn = (name = "") => SIDE_TESTS.exec(name)?.slice(1).find(Boolean);
const sideOfFile = (path: string) => SIDE_FILE.exec(posix.basename(path))?.slice(1).find(Boolean);

/** The language or the side of an app whose tests it is named for, as `py:test` and `test_backend.sh` are. */
export const sideOf = ({ script, file }: Offer) => (file ? sideOfFile(file) : sideIn(script?.name));

/** Whether `test` only builds the programs that `check` then runs. */
function isRunByCheck(scripts: Map<string, Script>): boolean {
  const [test, check] = [scripts.get("test"), scripts.get("check")];
  return Boolean(
    check?.needs?.includes("test") &&
      !test?.run.some((line) => line.trim()) &&
      check.run.some((line) => /(^|[\s(])\.?[\w.]*\/\S*test/.test(line)),
  );
}

export function scriptOffers(folder: Folder, runner: Runner): Offer[] {
  const { file = "", scripts = new Map() } = runner.read(folder) ?? {};
  const main = runner === make && isRunByCheck(scripts) ? "check" : "test";
  // Beside `test`, a `tests` often only builds them.
  return [...scripts.keys()]
    .sort((a, b) => Number(b === main) - Number(a === main))
    .filter(
      (name) => PLAIN_NAME.test(name) && !NO_CHECK.test(name) && !/^(pre|post)_?(test|lint|build)/.test(name),
    )
    .flatMap((name) => {
      const role = roleOf(runner, name === main ? "test" : name);
      // `npm audit` is not the script of that name.
      const spellings = runner.spellings(name, folder);
      if (
        spellings.length === 0 ||
        (role.rank === RANK.spare && folder.path !== "") ||
        (role.job === "audit" && file.endsWith(".json"))
      )
        return [];
      const source = folder.pathOf(file);
      return {
        ...task(role.job, spellings[0] ?? "", ...spellings),
        ...(runner.takesNoArguments && { allow: spellings }),
        ...role,
        folder,
        source,
        script: { runner, name },
      };
    });
}

const SCRIPT_FOLDERS = [".", "scripts", "script", "bin", "tests"];
const SCRIPT_FILES: [Job, RegExp][] = [
  ["test", /^((run[_-]?)?tests?(\.sh)?|run[_-]?tests\.py)$/],
  ["test", SIDE_FILE],
  ["lint", /^(lint|check)(\.sh)?$/],
];

function rankOfFile(home: string, file: string, job: Job): number {
  if (sideOfFile(file)) return RANK.other;
  if (home !== "bin") return RANK.scriptFile;
  // bin/ holds all kinds of programs. By custom only these two are the repo's way, unless CI has another.
  return file === job ? RANK.inBin : RANK.unknownInCi;
}

/** The `scripts/test.sh` and the like of the repo, or of a project in it. */
export function fileOffers(folder: Folder): Offer[] {
  return SCRIPT_FOLDERS.flatMap((name) => folder.glob(name).map((home) => ({ name, home }))).flatMap(
    ({ name, home }) =>
      SCRIPT_FILES.flatMap(([job, pattern]) =>
        home.matching(pattern).flatMap((file) => {
          const path = posix.join(name, file);
          const shells = file.endsWith(".py") ? ["python", "python3"] : ["bash", "sh"];
          const isProgram = !file.includes(".") || isExecutable(join(home.absolute, file));
          const direct = [`./${path}`, ...(home === folder ? [] : [path])];
          const through = shells.map((shell) => `${shell} ${shellQuote(path)}`);
          const spellings = isProgram ? [...direct, ...through] : [...through, ...direct];

          return {
            ...task(job, spellings[0] as string, ...spellings),
            folder,
            file: path,
            source: home.pathOf(file),
            rank: rankOfFile(name, file, job),
            kind: job,
          };
        }),
      ),
  );
}

export function usualOffers({ tasks, folder, manifest }: Project): Offer[] {
  return tasks.map((usual) => ({
    ...usual,
    folder,
    source: manifest,
    rank: usual.isSpare ? RANK.spare : RANK.usual,
    kind: usual.run,
  }));
}
