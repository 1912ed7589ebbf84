import { FORMATTERS, type Writer } from "../../../programs/changed/formatters.ts";

/** With one of these, any tool rewrites files. They are in lower case, and without dashes. */
// biome-ignore format: a table
export const REWRITING = [
  "fix", "fixonly", "fixlayout", "autofix", "autocorrect", "autocorrectall", "write", "apply", "applyunsafe",
  "inplace", "update", "updatesnapshot", "updatesnapshots", "snapshotupdate", "updategolden", "updategoldens",
  "bless", "addnoqa", "installtypes", "generatebaseline",
];
/** Variables that make test runners rewrite what they expect. */
export const REWRITING_VARIABLE = /^(UPDATE_(SNAPSHOTS?|EXPECT|GOLDEN)\w*|\w+_UPDATE|BLESS)$/;

const FROZEN = ["--frozen-lockfile", "--immutable", "--frozen", "--locked"];
const INSTALLS = ["install", "add", "upgrade", "uninstall", "remove"];

/** What these do cannot be seen in a diff and taken back. */
// biome-ignore format: a table
export const LASTING: Writer[] = [
  { programs: ["git"], verbs: ["add", "commit", "push", "pull", "checkout", "restore", "reset", "stash", "clean", "apply", "merge", "rebase", "rm", "mv"], unless: ["list"] },
  { programs: ["docker", "twine", "kubectl", "helm", "terraform"], verbs: ["push", "upload", "apply", "delete", "install", "upgrade"] },
  { programs: ["brew", "apt", "apt-get", "apk", "dnf", "yum", "pacman", "choco"], verbs: INSTALLS },
];

/** These change source, dependencies or the machine, whatever paths they are given. */
// biome-ignore format: a table
export const WRITERS: Writer[] = [
  ...FORMATTERS,
  // Tasks and git hooks that format.
  { programs: ["gradle", "gradlew", "mvn", "mvnw"], with: ["spotlessApply", "ktlintFormat", "spotless:apply", "publish", "deploy"] },
  { programs: ["pre-commit", "prek", "lefthook"], verbs: ["run", "install", "autoupdate"] },
  { programs: ["mix"], verbs: ["deps.unlock", "deps.update", "gettext.extract", "gettext.merge"], unless: ["--check-unused", "--check-up-to-date"] },
  // Generators, and changes of dependencies.
  { programs: ["go"], verbs: ["generate", "get", "install", "tidy", "vendor"], unless: ["-diff"] },
  { programs: ["npm", "pnpm", "yarn", "bun"], verbs: ["install", "i", "add", "update", "upgrade", "dedupe", "link", "version", "publish", "fix"], unless: [...FROZEN, "run"] },
  { programs: ["cargo", "composer", "poetry", "uv", "pdm", "bundle"], verbs: ["add", "update", "require", "lock", "publish"], unless: FROZEN },
  { programs: ["pip", "pip3", "pipx", "gem", "cargo", "conda", "uv"], verbs: INSTALLS },
  ...LASTING,
];
