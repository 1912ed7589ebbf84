import type { Folder } from "../folder.ts";
import { textsIn } from "../formats.ts";
import { type Ecosystem, type Job, spare, task, when } from "../toolchain.ts";

const EXTENSIONS = ["java", "kt", "scala", "groovy"];
const TEST_PATHS = ["**/src/{androidTest,integrationTest,testFixtures}/**"];

/** Compiling is the type check. */
const GRADLE_CHECKS = [
  "compile*Java",
  "compile*Kotlin",
  "spotlessCheck",
  "ktlint*Check",
  "checkstyle*",
  "detekt",
  "lint",
  "lintDebug",
];

function framework(manifest: string): string | undefined {
  return /testng/i.test(manifest) ? "TestNG" : /junit/i.test(manifest) ? "JUnit" : undefined;
}

/** What runs the unit tests of one Android variant or one Kotlin target. */
const VARIANT_TESTS = /^(test\w*(Debug|Release)(UnitTest)?|jvmTest|desktopTest|allTests)$/;
const MULTIPLATFORM = /kotlin\W{0,2}multiplatform/i;

/** The tool's wrapper, which several builds may share from a folder above, and then the tool. */
function programsOf(folder: Folder, wrapper: string, tool: string): string[] {
  const steps = folder.lineage().findIndex((home) => home.has(wrapper));
  return steps < 0 ? [tool] : [`${"../".repeat(steps) || "./"}${wrapper}`, tool];
}

/** The test task that CI runs, among other goals and options. One for a variant counts only if it runs none for all. */
function testTaskIn(commands: string[][], programs: string[], main: string): string | undefined {
  const goals = commands
    .filter(([program = ""]) => programs.includes(program))
    .flatMap((words) => words.filter((_, at) => !["-x", "--exclude-task"].includes(words[at - 1] ?? "")));
  const goal =
    [main, "test"].find((each) => goals.includes(each)) ?? goals.find((each) => VARIANT_TESTS.test(each));
  return goal && `${programs[0]} ${goal}`;
}

/** A task for one goal, through the tool or its wrapper, whichever of `programs` comes first. */
function goalTask(programs: string[], job: Job, ...goals: string[]) {
  const spellings = goals.flatMap((goal) => programs.map((program) => `${program} ${goal}`));
  return task(job, `${programs[0]} ${goals[0]}`, ...spellings);
}

export const maven: Ecosystem = {
  manifests: /^pom\.xml$/,
  extensions: EXTENSIONS,
  testPaths: TEST_PATHS,
  usual: { test: ["mvn test", "./mvnw test"], build: ["mvn package", "./mvnw package"] },
  detect(folder) {
    const { elements, values } = folder.parsed("pom.xml", "XML");
    const dependencies = textsIn(values);
    const manifest = dependencies.join("\n");
    const programs = programsOf(folder, "mvnw", "mvn");
    const usesSpotless = manifest.includes("spotless");
    return {
      name: "maven",
      tasks: [
        goalTask(programs, "test", "test", "test-compile", "surefire:test", "verify"),
        goalTask(programs, "build", "package", "compile", "verify"),
        spare(goalTask(programs, "lint", "compile")),
        ...when(usesSpotless, goalTask(programs, "lint", "spotless:check")),
        ...when(manifest.includes("checkstyle"), goalTask(programs, "lint", "checkstyle:check")),
        ...["pmd", "spotbugs"]
          .filter((plugin) => manifest.includes(plugin))
          .map((plugin) => spare(goalTask(programs, "lint", `${plugin}:check`))),
        ...when(usesSpotless, goalTask(programs, "format", "spotless:apply")),
        goalTask(
          programs,
          "audit",
          "org.owasp:dependency-check-maven:check",
          "dependency:tree",
          "dependency:list",
        ),
        goalTask(programs, "outdated", "versions:display-dependency-updates"),
      ],
      testFramework: framework(manifest),
      isWorkspace: textsIn(elements).includes("modules"),
      dependencies,
    };
  },
};

export const gradle: Ecosystem = {
  manifests: /^(build|settings)\.gradle(\.kts)?$/,
  extensions: EXTENSIONS,
  testPaths: TEST_PATHS,
  usual: { test: ["gradle test", "./gradlew test"], build: ["gradle build", "./gradlew build"] },
  detect(folder, manifests) {
    const dependencies = folder.names(...manifests);
    const manifest = dependencies.join("\n");
    const programs = programsOf(folder, "gradlew", "gradle");
    // Kotlin's multiplatform plugin makes no task named test.
    const main = MULTIPLATFORM.test(manifest) ? "allTests" : "test";
    const tests = goalTask(
      programs,
      "test",
      main,
      ...["test", "test*UnitTest", "test*Debug", "test*Release"].flatMap((goal) => [goal, `:*:${goal}`]),
      "jvmTest",
      "desktopTest",
      "allTests",
      // It runs the tests too, and is what many a CI calls.
      "build",
    );
    return {
      name: "gradle",
      tasks: [
        { ...tests, asInCi: (commands) => testTaskIn(commands, programs, main), trustsGuides: true },
        goalTask(programs, "build", "build", "assemble"),
        goalTask(programs, "lint", "check", ":*:check"),
        spare(goalTask(programs, "lint", ...GRADLE_CHECKS.flatMap((goal) => [goal, `:*:${goal}`]))),
        ...when(manifest.includes("spotless"), goalTask(programs, "format", "spotlessApply")),
        goalTask(
          programs,
          "audit",
          ...when(/dependency-?check/i.test(manifest), "dependencyCheckAnalyze"),
          "dependencies",
          ":*:dependencies",
          "dependencyInsight",
          ":*:dependencyInsight",
        ),
        ...when(manifest.includes("ben-manes.versions"), goalTask(programs, "outdated", "dependencyUpdates")),
      ],
      testFramework: framework(manifest),
      isWorkspace: true,
      dependencies,
    };
  },
};
