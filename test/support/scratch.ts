import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { execa, execaSync } from "execa";
import { lendCodeCache } from "./warm-cache.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.cjs");
/** Other people's files, which are not part of the project: tests that read them skip without it. */
export const SHARED = existsSync(join(ROOT, "../shared")) ? join(ROOT, "../shared") : undefined;

/** What `git init -b main` needs to write, without a process. */
function initGit(project) {
  const inGit = (path) => join(project, ".git", path);
  for (const folder of ["objects", "refs/heads", "info"]) mkdirSync(inGit(folder), { recursive: true });
  writeFileSync(inGit("HEAD"), "ref: refs/heads/main\n");
  writeFileSync(inGit("config"), "[core]\n\trepositoryformatversion = 0\n\tbare = false\n");
}

/**
 * A scratch git repo holding `files` ({path: text}; `~/` is the home), with a scratch home and a
 * scratch managed-settings folder beside it. Unless `warm` is off, the home gets a code cache.
 */
export function scratch(files = {}, { executable = [], name = "repo", git = true, warm = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "scratch-")));
  const [project, home, managed] = [name, "home", "managed"].map((folder) => join(root, folder));
  for (const folder of [project, home, managed]) mkdirSync(folder, { recursive: true });
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: tmpdir(),
    CREATE_AGENT_MANAGED_DIR: managed,
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
  let isCacheDue = warm;
  /** Most tests start no process, and so need no cache. */
  function warmEnv() {
    if (isCacheDue) lendCodeCache(home);
    isCacheDue = false;
    return env;
  }
  const path = (file) => (file.startsWith("~/") ? join(home, file.slice(2)) : join(project, file));
  const processOptions = (options) => ({
    cwd: project,
    extendEnv: false,
    ...options,
    env: { ...warmEnv(), ...options?.env },
  });
  const repo = {
    root,
    project,
    home,
    managed,
    get env() {
      return warmEnv();
    },
    path,
    read: (file) => readFileSync(path(file), "utf8"),
    exists: (file) => existsSync(path(file)),
    write(file, text) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(path(file), text);
    },
    git: (...args) => execaSync("git", args, { cwd: project, env, extendEnv: false }).stdout,
    /** Runs the built CLI here. Resolves whatever the exit code. */
    cli: (args, options) =>
      execa(process.execPath, [CLI, ...args], { reject: false, ...processOptions(options) }),
    /** Runs shell lines here, with the built CLI on PATH as `create-agent`. */
    shell(script, options) {
      const bin = join(root, "bin");
      if (!existsSync(bin)) {
        mkdirSync(bin);
        symlinkSync(CLI, join(bin, "create-agent"));
      }
      const withCli = { ...options, env: { PATH: `${bin}:${env.PATH}`, ...options?.env } };
      return execa("sh", ["-c", script], { reject: false, ...processOptions(withCli) });
    },
    json: async (args, options) => JSON.parse((await repo.cli(["--json", ...args], options)).stdout),
    /** Every file and folder outside .git, as {path: text}; a folder is null. */
    snapshot: (folder = project) =>
      Object.fromEntries(
        readdirSync(folder, { recursive: true, withFileTypes: true })
          .map((entry) => [relative(folder, join(entry.parentPath, entry.name)), entry])
          .filter(([file]) => !/^\.git(\/|$)/.test(file))
          .map(([file, entry]) => [file, entry.isFile() ? readFileSync(join(folder, file), "utf8") : null]),
      ),
  };
  for (const [file, text] of Object.entries(files)) repo.write(file, text);
  for (const file of executable) chmodSync(path(file), 0o755);
  if (git) initGit(project);
  return repo;
}

/** Each call gives a new copy of the project that `make` gave, which is made once. */
export function copiesOf(make) {
  let original;
  return async () => {
    original ??= make();
    const repo = scratch({}, { git: false });
    cpSync((await original).project, repo.project, { recursive: true, verbatimSymlinks: true });
    return repo;
  };
}

export function readJsonLines(file) {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A scratch repo that holds the files of `test/fixtures/<name>.json`. */
export function storedRepo(name) {
  return scratch(JSON.parse(readFileSync(join(ROOT, `test/fixtures/${name}.json`), "utf8")));
}
