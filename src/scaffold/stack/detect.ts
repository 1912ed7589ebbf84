import { remembered } from "../../core/remembered.ts";

import { findCommands, type JobCommands, patternsOfLine, perFileCommand } from "./commands.ts";
import { DATABASES, type Database, databasesIn } from "./databases.ts";
import { ECOSYSTEMS } from "./ecosystems/index.ts";
import { Folder } from "./folder.ts";
import { foldersOf, type Project, projectsIn, ranked } from "./projects.ts";
import { TASK_RUNNERS } from "./runners/index.ts";

import { SETTINGS_PATH, type StackSettings } from "./settings.ts";
import { type Ecosystem, type Formatter, JOBS, type Job, unique } from "./toolchain.ts";

/** What a repo is built with. */
export interface Stack {
  /** Such as `pnpm` or `go in api`, the main language's first. */
  names: string[];
  /** Scripts are followed when this, `commands` or `patterns` is first read: the reviewer needs none. */
  jobs: Record<Job, JobCommands>;
  /** Shell lines to run from the repo's root. */
  commands: Record<Job, string[]>;
  /** Guard patterns for a read-only agent. */
  patterns: Record<Job, string[]>;
  /** The tests that hooks run unasked: the repo's own, unless they may lose data or work. */
  testsForHooks: string[];
  testPaths: string[];
  testFrameworks: string[];
  formatters: Formatter[];
  databases: Database[];
  /** Why each manifest read so far could not be used, by its path. */
  unreadable: Map<string, string>;
  /** The same, as notes. */
  problems: string[];
}

const SHARED_TEST_PATHS = ["**/{test,tests}/**"];
const USUAL_MAKE: Ecosystem["usual"] = { test: ["make test"], build: ["make build"], lint: ["make lint"] };

function perJob<T>(value: (job: Job) => T): Record<Job, T> {
  return Object.fromEntries(JOBS.map((job) => [job, value(job)])) as Record<Job, T>;
}

function testPathsOf(ecosystems: Ecosystem[]): string[] {
  return unique([...SHARED_TEST_PATHS, ...ecosystems.flatMap(({ testPaths }) => testPaths)]);
}

function formattersOf(projects: Project[], members: Project[]): Formatter[] {
  const isInherited = ({ formatter, ecosystem }: Project) =>
    projects.some(
      (above) =>
        above.isWorkspace &&
        above.ecosystem === ecosystem &&
        `${above.formatter?.command}` === `${formatter?.command}`,
    );
  // Deepest first: a package's own formatter comes before the root's.
  return [...projects, ...members.filter((member) => !isInherited(member))]
    .toReversed()
    .flatMap(({ folder, formatter }) => {
      if (!formatter) return [];
      const prefix = folder.path && `${folder.path.replace(/[^\w/.-]/g, "?")}/`;
      return [{ ...formatter, files: formatter.files.map((glob) => prefix + glob) }];
    });
}

function withSetCommand(found: Formatter[], [line = ""]: string[] = [], main?: Project): Formatter[] {
  const command = line ? perFileCommand(line) : undefined;
  if (!command) return found;
  const files = main?.formatter?.files ??
    main?.ecosystem.extensions.map((extension) => `**/*.${extension}`) ?? ["**"];
  return [{ files, command }, ...found];
}

export function detectStack(projectDir: string, settings: StackSettings = {}): Stack {
  const root = Folder.root(projectDir);
  const folders = foldersOf(root);
  const { projects: found, members } = projectsIn(folders);
  const { all: projects, major } = ranked(root, found);
  const all = [...projects, ...members];
  const runners = TASK_RUNNERS.filter((runner) => runner.read(root)?.scripts.size);
  const jobsOf = remembered(() => findCommands({ root, folders, projects, major, members }, settings));
  const nameOf = ({ name, folder }: Project) => (folder.path ? `${name} in ${folder.path}` : name);
  const dependenciesIn = (folder: Folder) =>
    all.flatMap((project) => (project.folder === folder ? project.dependencies : []));
  return {
    names: unique([...major.map(nameOf), ...runners.map(({ name }) => name)]),
    get jobs() {
      return jobsOf(root);
    },
    get commands() {
      return perJob((job) => this.jobs[job].chosen.map(({ run }) => run));
    },
    get patterns() {
      return perJob((job) => this.jobs[job].patterns);
    },
    get testsForHooks() {
      const { chosen, readOnly } = this.jobs.test;
      return (chosen.some(({ harms }) => harms) ? readOnly : chosen).map(({ run }) => run);
    },
    testPaths: testPathsOf(all.length > 0 ? all.map(({ ecosystem }) => ecosystem) : ECOSYSTEMS),
    testFrameworks: unique([...major, ...members].flatMap(({ testFramework }) => testFramework ?? [])),
    formatters: withSetCommand(formattersOf(found, members), settings.format, projects[0]),
    get databases() {
      const named = folders.flatMap((folder) => databasesIn(folder, dependenciesIn(folder)));
      return DATABASES.filter((engine) => named.includes(engine));
    },
    get unreadable() {
      return new Map([...root.problems].filter(([path]) => !settings.ignore?.includes(path)));
    },
    get problems() {
      return [...this.unreadable].map(([path, why]) => `${path} ${why}, so its commands were left out.`);
    },
  };
}

/** For an agent that goes from repo to repo: it names only commands that were set, and may run any stack's usual ones. */
export function anyStack(settings: StackSettings = {}): Stack {
  const jobs = perJob((job) => {
    const set = settings[job] ?? [];
    const usual = [USUAL_MAKE, ...ECOSYSTEMS.map((each) => each.usual)].flatMap(
      (starts) => starts[job] ?? [],
    );
    const chosen = set.map((run) => ({ run, source: SETTINGS_PATH }));
    return {
      chosen,
      readOnly: chosen,
      withheld: [],
      patterns: unique([...set.flatMap(patternsOfLine), ...usual.map((start) => `${start} *`)]),
    };
  });
  return {
    names: [],
    jobs,
    commands: perJob((job) => settings[job] ?? []),
    patterns: perJob((job) => jobs[job].patterns),
    testsForHooks: settings.test ?? [],
    testPaths: testPathsOf(ECOSYSTEMS),
    testFrameworks: [],
    formatters: [],
    databases: [],
    unreadable: new Map(),
    problems: [],
  };
}
