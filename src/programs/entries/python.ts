import { rowOf } from "../../core/record.ts";
import type { SimpleCommand, Wrapped } from "../../shell/types.ts";
import { show } from "../../shell/word.ts";
import { LINTER } from "../allowing/usual-options.ts";
import { asks, OPERAND } from "../forms.ts";
import type { Program } from "../program.ts";
import { ANY, each, forms, only, spelled, subcommands } from "../reading/common-rules.ts";
import { isPythonFilter, shadowingModule } from "../reading/python-filter.ts";
import { type ReadRule, type Verbs, whyNotReading } from "../reading/rule.ts";
import { launcher } from "../wrapping/common-wrappers.ts";
import { ISOLATED } from "./build-tools.ts";
import { packageHelp } from "./javascript.ts";
import { PACKAGE_OPTIONS } from "./wrappers.ts";

const PYTEST = {
  short: { runs: ["-o"], valued: ["-k", "-m", "-n", "-p", "-r", "-W", "-c"] },
  harmlessValues: { "-o": /^(addopts=|log_cli(_level)?=\w+)$/ },
};

export function pythonTools(): Program[] {
  // biome-ignore format: a table
  const pipListing: ReadRule = {
    flags: [
      "-o", "-f", "-v", "-l", "-e", "--outdated", "--files", "--verbose", "--local", "--user", "--editable",
      "--not-required", "--all", "--exclude-editable", "-u", "--no-color", "-q",
      "--disable-pip-version-check",
    ],
    valued: ["--format", "--exclude"],
    closed: true,
  };
  const pip: ReadRule = {
    flags: ["-q", "-V", "--version", "--disable-pip-version-check"],
    closed: true,
    verbs: {
      "": ANY,
      ...each(["list", "show", "freeze", "check", "inspect"], pipListing),
      index: subcommands(["versions"], pipListing),
      cache: forms(["dir", "info", "list *"]),
      ...each(["debug", "help"], only([], 1)),
      config: subcommands(["list", "get"], only([], 1)),
    },
  };
  const run = launcher({
    after: ["run"],
    valued: ["-p", "--python", "--with", "--group", "--extra", "--env-file"],
  });
  // biome-ignore format: a table
  return [
    {
      names: ["pipx"],
      wraps: [run],
      reads: forms(["list *", "info", "env list"], ["--json", "--short", "--envs"], ["-n", "--name"]),
      about: asks(),
    },
    { names: ["pipenv"], wraps: [run], reads: forms(["graph"], ["--json", "--reverse"]), about: asks() },
    { names: ["pip", "pip3"], reads: pip, about: asks("-V", packageHelp()) },
    {
      names: ["python", "python3"],
      language: "python",
      wraps: [{ kind: "module", runs: moduleRun }],
      reads: {
        ignoresUnknown: true,
        check(_, command, [flag, module, ...rest]) {
          if (flag?.known && flag.text === "-c" && module?.known && isPythonFilter(module.text, command.cwd)) return undefined;
          const modules: Verbs = {
            pip,
            ...each(["site", "sysconfig", "platform"], only([])),
            ...each(["ast", "tokenize"], only([], 1)),
            ...each(["zipfile", "tarfile"], spelled(["-l", OPERAND], "`-l <file>`")),
            "json.tool": {
              valued: ["--indent"],
              ...only(["--sort-keys", "--compact", "--no-ensure-ascii", "--json-lines"], 1),
            },
          };
          const rule =
            flag?.known &&
            flag.text === "-m" &&
            module?.known &&
            rowOf(modules, module.text);
          return rule
            ? (whyNotReading(rule, command, rest) ?? whyRunsOwnModule(command))
            : "of Python code, only `-c` that filters its input with json and re passes; pipe the file in, or use jq, awk or grep";
        },
      },
      about: asks("-V", "-VV"),
      whenAllowed: { selectors: { flags: ["-B", "-u", "-b", "-I", "-s"], valued: ["-W"] } },
    },
    {
      names: ["uv"],
      language: "python",
      wraps: [run],
      reads: {
        closed: true,
        verbs: {
          pip: subcommands(["list", "show", "freeze", "check", "tree"], pipListing),
          tree: {
            valued: ["-d", "--depth", "--package"],
            flags: ["--outdated", "--invert", "--no-dev"],
            needs: ["--frozen", "--locked"],
            closed: true,
          },
          lock: { needs: ["--check"], closed: true },
          export: {
            valued: ["--format"],
            flags: ["--no-hashes", "--no-dev", "--all-extras"],
            needs: ["--frozen", "--locked"],
            closed: true,
          },
          ...each(
            ["python", "tool", "cache", "self"],
            subcommands(["list", "dir", "find", "version"], only(["--only-installed"])),
          ),
          ...each(["version", "help"], only(["--short"])),
        },
      },
      about: asks("-V"),
      whenAllowed: {
        selectors: {
          flags: [
            "-q", "--quiet", "--frozen", "--locked", "--no-sync", "--offline", "--dev", "--no-dev",
            "--all-extras", "--all-groups", "-m", "--",
          ],
          valued: ["--extra", "--group", "--package", "--directory", "--project"], alsoAfterRun: true,
        },
        options: { short: { changes: ["-U", "-P"], writes: ["-o"], valued: ["-d"] } },
      },
    },
    {
      names: ["poetry"],
      wraps: [run],
      reads: {
        closed: true,
        verbs: {
          ...each(
            ["show", "check"],
            only(
              [
                "-t", "-o", "-l", "-a", "-T", "--tree", "--outdated", "--latest", "--all", "--top-level",
                "--why", "--lock", "--no-ansi",
              ],
              1,
            ),
          ),
          env: subcommands(["info", "list"], only(["-p", "--path"])),
          ...each(["version", "about"], only(["-s", "--short"])),
          config: { needs: ["--list"], closed: true, maxOperands: 0 },
        },
      },
      about: asks("-V"),
      prints: { setup: true },
      whenAllowed: {
        selectors: {
          flags: ["-q", "--quiet", "--no-ansi"], valued: ["-C", "--directory"], alsoAfterRun: true,
        },
      },
    },
    {
      names: ["pipdeptree"],
      reads: only(["-r", "-p", "--reverse", "--packages", "--json", "--json-tree"], 1),
    },
    { names: ["py"], language: "python" },
    { names: ["uvx"], wraps: [launcher({ valued: PACKAGE_OPTIONS })] },
    { names: ["pdm", "hatch"], wraps: [run] },
    { names: ["black"], about: asks() },
    { names: ["pyright", "basedpyright"], about: asks(), whenAllowed: { options: { harmlessValues: { outputjson: /^/ } } } },
    { names: ["tox"], about: asks(), whenAllowed: { goals: ISOLATED, selectors: { flags: ["-q", "-v", "-r"] } } },
    {
      names: ["pytest", "coverage"],
      about: asks(),
      whenAllowed: { options: { ...PYTEST, long: { writes: ["debug"] } }, readsArgumentFiles: true },
    },
    { names: ["py.test", "unittest"], whenAllowed: { options: PYTEST } },
    {
      names: ["mypy"],
      about: asks(),
      whenAllowed: { options: { ...LINTER, abbreviates: true }, readsArgumentFiles: true },
    },
    { names: ["pip-audit"], about: asks(), whenAllowed: { options: { ...LINTER, abbreviates: true } } },
    { names: ["bandit"], whenAllowed: { options: { ...LINTER, abbreviates: true } } },
    { names: ["flake8"], about: asks(), whenAllowed: { options: { abbreviates: true } } },
    { names: ["pip_audit"], whenAllowed: { options: { abbreviates: true } } },
    {
      names: ["pylint"],
      // A format may name a class to load or a file to write: `json:report.json`.
      whenAllowed: { options: {
        abbreviates: true, short: { runs: ["-f"], valued: ["-d", "-e", "-j"] },
        long: { runs: ["inithook", "evaluation"], writes: ["outputformat"] },
        harmlessValues: { "-f": /^[\w-]+$/, outputformat: /^[\w-]+$/ },
      } },
    },
    { names: ["ruff"], about: asks("version"), whenAllowed: { options: LINTER } },
  ];
}

function whyRunsOwnModule({ cwd }: SimpleCommand): string | undefined {
  if (cwd === undefined)
    return "Python would look for its modules in a folder that cannot be told; use jq or pip itself";
  const own = shadowingModule(cwd);
  return (
    own && `Python would run this folder's ${show(own)} in place of its own module; use jq or pip itself`
  );
}

function moduleRun({ args: [flag, ...words] }: SimpleCommand): Wrapped | undefined {
  return flag?.text === "-m" && words[0] ? { commands: [{ words }] } : undefined;
}
