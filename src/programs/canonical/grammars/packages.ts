import type { Grammar } from "../grammar.ts";

const spelledAs = (usual: string, ...typed: string[]) =>
  typed.map((word): [string[], string[]] => [[word], [usual]]);
/** These subcommands only run the script of their name. */
const scripts = (...names: string[]) => names.map((name): [string[], string[]] => [[name], ["run", name]]);

export function packageGrammars(): Grammar[] {
  // biome-ignore format: a table
  const shared = [
    "add", "audit", "bin", "cache", "config", "create", "dedupe", "exec", "help", "info", "init", "install", "link",
    "list", "login", "logout", "outdated", "pack", "publish", "rebuild", "remove", "run", "unlink", "update",
    "version", "view", "why",
  ];
  // biome-ignore format: a table
  return [
    {
      names: ["npm", "cnpm", "npm-cli.js"],
      folders: ["--prefix"],
      valued: [
        "-w", "-C", "--workspace", "--prefix", "--registry", "--tag", "--access", "--otp", "--loglevel", "--cache",
        "--userconfig", "--omit", "--include", "--location", "--package",
      ],
      sameAs: { "-g": "--global", "-D": "--save-dev", "-w": "--workspace", "-C": "--prefix", "-f": "--force" },
      verbs: [...shared, "ci", "uninstall", "unpublish", "ls", "search", "explain", "docs", "pkg", "prune"],
      aliases: [
        ...spelledAs(
          "install", "i", "add", "in", "ins", "inst", "insta", "instal", "isnt", "isnta", "isntal", "isntall", "it",
          "install-test",
        ),
        ...spelledAs("ci", "clean-install", "ic", "install-clean", "isntall-clean", "cit", "install-ci-test"),
        ...spelledAs("uninstall", "un", "unlink", "remove", "rm", "r", "uninst"),
        ...spelledAs("update", "up", "upgrade", "udpate"),
        ...spelledAs("publish", "pu", "pub", "publ", "publi", "publis"),
        ...spelledAs("run", "run-script", "rum", "urn"),
        ...spelledAs("test", "t", "tst"),
        ...spelledAs("view", "v", "info", "show"),
        ...spelledAs("dedupe", "ddp"),
        ...spelledAs("exec", "x"),
        ...spelledAs("create", "init", "innit"),
        ...scripts("test", "start", "stop", "restart"),
      ],
      launches: [["exec"]],
    },
    {
      names: ["pnpm"],
      folders: ["--dir"],
      valued: ["-F", "-C", "--filter", "--dir", "--registry", "--tag", "--access", "--reporter", "--package"],
      flags: ["-r", "-w", "-s", "--recursive", "--workspace-root", "--silent"],
      sameAs: { "-g": "--global", "-D": "--save-dev", "-F": "--filter", "-C": "--dir", "-r": "--recursive" },
      verbs: [...shared, "deploy", "dlx", "env", "fetch", "import", "licenses", "patch", "prune", "root", "store"],
      aliases: [
        ...spelledAs("install", "i", "it", "install-test", "ci"),
        ...spelledAs("remove", "rm", "un", "uninstall", "uni"),
        ...spelledAs("update", "up", "upgrade"),
        ...spelledAs("run", "run-script"),
        ...spelledAs("list", "ls"),
        ...spelledAs("test", "t", "tst"),
      ],
      runsScripts: true,
      launches: [["exec"], ["dlx"]],
      selectors: [["recursive"]],
    },
    {
      names: ["yarn", "yarnpkg"],
      folders: ["--cwd"],
      valued: ["--cwd", "--registry", "--tag", "--access", "--from", "--include", "--exclude", "--package"],
      sameAs: { "-D": "--dev", "-v": "--version" },
      verbs: [...shared, "dlx", "global", "import", "licenses", "node", "npm", "plugin", "set", "workspaces"],
      aliases: [...spelledAs("update", "up", "upgrade", "upgrade-interactive"), [["npm", "publish"], ["publish"]]],
      defaultVerb: "install",
      runsScripts: true,
      launches: [["exec"], ["dlx"], ["run"]],
      selectors: [["workspace", "*"], ["workspaces", "foreach"]],
    },
    {
      names: ["bun"],
      folders: ["--cwd"],
      valued: ["-F", "-e", "--cwd", "--filter", "--eval", "--registry", "--tag"],
      sameAs: { "-g": "--global", "-d": "--dev", "-D": "--dev" },
      verbs: [...shared, "build", "pm", "test", "upgrade", "x"],
      aliases: [...spelledAs("install", "i", "ci"), ...spelledAs("add", "a"), ...spelledAs("remove", "rm", "uninstall")],
      runsScripts: true,
      launches: [["x"], ["run"]],
    },
    { names: ["corepack"], verbs: ["enable", "disable", "install", "prepare", "use", "up", "pack"], launches: [[]] },
    { names: ["python", "python3", "py"], valued: ["-W", "-X", "-c", "-m"] },
    {
      names: ["pip", "pip3"],
      folders: ["-t", "--target"],
      fillsEnvironment: true,
      valued: [
        "-r", "-c", "-e", "-i", "-t", "--requirement", "--constraint", "--editable", "--index-url", "--target",
        "--python", "--proxy", "--cache-dir", "--log",
      ],
      sameAs: { "-r": "--requirement", "-e": "--editable", "-U": "--upgrade", "-y": "--yes" },
      verbs: ["install", "uninstall", "download", "list", "show", "freeze", "check", "config", "help", "index", "cache"],
    },
    {
      names: ["uv"],
      folders: ["--directory", "--project"],
      valued: [
        "-p", "--python", "--directory", "--project", "--with", "--from", "--group", "--extra", "--package", "--env-file",
      ],
      verbs: ["add", "remove", "sync", "lock", "run", "pip", "tool", "python", "venv", "build", "publish", "help", "tree"],
      launches: [["run"], ["tool", "run"]],
    },
    {
      names: ["poetry"],
      folders: ["-C", "-P", "--directory", "--project"],
      valued: ["-C", "-P", "-G", "--directory", "--project", "--group"],
      verbs: ["add", "remove", "install", "sync", "update", "lock", "run", "show", "help", "self", "publish"],
      launches: [["run"]],
    },
    { names: ["pdm"], folders: ["-p", "--project"], valued: ["-p", "-G", "--project", "--group"], launches: [["run"]] },
    { names: ["conda", "mamba", "micromamba"], valued: ["-n", "-p", "-c", "--name", "--prefix"], launches: [["run"]] },
    { names: ["bundle", "bundler"], defaultVerb: "install", launches: [["exec"]] },
    {
      names: ["cargo"],
      valued: ["-p", "-Z", "--package", "--manifest-path", "--config", "--registry", "--features"],
      sameAs: { "-p": "--package", "-r": "--release" },
      aliases: [...spelledAs("build", "b"), ...spelledAs("test", "t"), ...spelledAs("run", "r"), ...spelledAs("remove", "rm")],
      selectors: [["+*"]],
    },
  ];
}
