import type { Goals } from "../allowing/rule.ts";
import { asks } from "../forms.ts";
import type { Program } from "../program.ts";
import { afterDashes, launcher } from "../wrapping/common-wrappers.ts";

// biome-ignore format: a table
const MAKE: Goals = {
  flags: [
    "-j", "-k", "-s", "-n", "-B", "-w", "-v", "--jobs", "--keep-going", "--silent", "--dry-run",
    "--no-print-directory", "--trace", "--verbose",
  ],
  setting: /^(-j)?\d+$|^(V|VERBOSE|DEBUG|CI|T|TESTS?|PKGS?|FILE|FILTER|RUN|SPEC|SEED|COUNT)=[\w.][\w./:,-]*$/,
};

// biome-ignore format: a table
const MAVEN: Goals = {
  flags: [
    "-q", "-B", "-o", "-e", "-X", "-U", "-V", "-N", "-am", "-amd", "-fae", "-ff", "-fn", "-ntp",
    "--quiet", "--batch-mode", "--offline", "--errors", "--also-make", "--fail-at-end",
    "--no-transfer-progress",
  ],
  valued: ["-pl", "-T", "-rf", "--projects", "--threads"],
  resets: ["clean"],
  setting:
    /^-P[\w,!-]*(test|it|ci)s?$|^-D(test|it\.test|groups|excludedGroups|skip\w*|\w+\.skip|maven\.test\.(skip|failure\.ignore)|(surefire\.)?(failIfNo\w+|rerunFailingTestsCount|runOrder|useFile)|trimStackTrace|style\.color|includes|verbose|scope|spring\.profiles\.active)(=[^$]*)?$/,
};

// biome-ignore format: a table
const GRADLE: Goals = {
  flags: [
    "-q", "-i", "-d", "-s", "-S", "-m", "--quiet", "--info", "--debug", "--stacktrace",
    "--full-stacktrace", "--continue", "--offline", "--no-daemon", "--parallel", "--no-parallel",
    "--rerun", "--rerun-tasks", "--fail-fast", "--no-build-cache", "--build-cache", "--dry-run",
  ],
  valued: [
    "-x", "-p", "--tests", "--exclude-task", "--console", "--warning-mode", "--max-workers", "--configuration",
    "--dependency",
  ],
  resets: ["clean", "cleanTest"],
};

// biome-ignore format: a table
const MONOREPO: Goals = {
  flags: ["--force", "--continue", "--affected", "--skip-nx-cache", "--verbose", "--parallel", "--all",
    "--quiet", "--skipNxCache", "--testFile", "--testNamePattern", "--output-style"],
  valued: ["-F", "-p", "--filter", "--projects", "--project", "--exclude", "--concurrency", "--base", "--head", "--output-logs"],
  listedAfter: ["run", "run-many", "affected", "-t"],
  passesOn: true,
};

/** tox and nox. */
export const ISOLATED: Goals = {
  flags: ["-q", "-v", "-r", "-R", "--no-install"],
  valued: ["--python"],
  listedAfter: ["run", "-e", "-s"],
  passesOn: true,
};

export const MISE: Goals = { flags: ["-q", "-f", "--quiet", "--force"], passesOn: true };

const CMAKE: Goals = {
  flags: ["-j", "-v", "--parallel", "--verbose"],
  valued: ["--config", "-G"],
  setting: /^(-j)?\d+$|^-D(CMAKE_BUILD_TYPE=\w+|\w*TEST\w*=(ON|OFF))$/,
};

// biome-ignore format: a table
const CTEST: Goals = {
  flags: ["-j", "-N", "-V", "-VV", "--output-on-failure", "--rerun-failed", "--verbose", "--stop-on-failure", "--schedule-random"],
  valued: ["-R", "-E", "-L", "-C", "--test-dir", "--no-tests", "--preset", "--timeout", "--repeat", "--parallel"],
  setting: /^-j\d+$/,
};

// biome-ignore format: a table
export const DOTNET: Goals = {
  flags: ["--no-build", "--no-restore", "--nologo", "--list-tests", "--blame", "--include-transitive", "--no-incremental", "-warnaserror"],
  valued: ["-c", "-f", "-v", "--configuration", "--framework", "--verbosity", "--filter", "--project", "--solution", "--severity"],
  // A solution, a project or its folder; and a logger, unless it is given a file.
  setting: /^(?!false$)\w[\w./ -]*$|^\.{1,2}(\/[\w./ -]*)?$|^--logger$|^(--logger[:=])?console;verbosity=\w+$/i,
};

// biome-ignore format: a table
export const SWIFT: Goals = {
  flags: ["-v", "-q", "--parallel", "--no-parallel", "--skip-build", "--enable-code-coverage", "--build-tests", "--strict",
    "-r", "--recursive"],
  valued: ["-c", "--configuration", "--filter", "--skip", "--target"],
  setting: /^(\.|(Sources|Tests)(\/[\w./-]*)?)$/,
};

export function buildTools(): Program[] {
  const make = { goals: { ...MAKE, valued: ["-C", "--directory"] } };
  return [
    { names: ["make"], about: asks("-v"), whenAllowed: make },
    { names: ["gmake"], whenAllowed: make },
    { names: ["rake"], about: asks(), whenAllowed: { goals: MAKE } },
    // No recipe's name has a dot.
    {
      names: ["just"],
      whenAllowed: {
        goals: { ...MAKE, setting: new RegExp(`${MAKE.setting?.source}|^\\w[\\w/-]*\\.\\w[\\w:]*$`) },
      },
    },
    { names: ["task"], whenAllowed: { goals: { ...MAKE, passesOn: true } } },
    { names: ["turbo"], whenAllowed: { goals: MONOREPO } },
    {
      names: ["nx"],
      wraps: afterDashes(["exec"]),
      whenAllowed: { goals: MONOREPO, projectTargets: ["test", "lint", "typecheck", "build"] },
    },
    {
      names: ["lerna"],
      wraps: [...afterDashes(["exec"]), launcher({ after: ["exec"], valued: ["--scope"] })],
    },
    {
      names: ["melos"],
      wraps: afterDashes(["exec"]),
      whenAllowed: { goals: { flags: ["--no-select"], valued: ["--scope"] } },
    },
    { names: ["nox"], about: asks(), whenAllowed: { goals: ISOLATED } },
    { names: ["cmake"], about: asks(), whenAllowed: { goals: CMAKE } },
    { names: ["ctest"], about: asks(), whenAllowed: { goals: CTEST } },
    { names: ["mvn"], about: asks("-v", "-version"), whenAllowed: { goals: MAVEN } },
    { names: ["mvnw"], whenAllowed: { goals: MAVEN } },
    { names: ["gradle"], about: asks("-v"), whenAllowed: { goals: GRADLE } },
    { names: ["gradlew"], whenAllowed: { goals: GRADLE } },
  ];
}
