import { parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word, Wrapped } from "../../shell/types.ts";
import { joined, literal } from "../../shell/word.ts";
import { argumentsFit, asks, many, OPERAND, oneOf, REST } from "../forms.ts";
import { none } from "../paths/opens.ts";
import type { Program } from "../program.ts";
import { bareName } from "../registry.ts";
import {
  afterDashes,
  alsoRuns,
  launcher,
  loosely,
  scriptOption,
  transparent,
} from "../wrapping/common-wrappers.ts";
import { parallelWrappers } from "../wrapping/parallel.ts";
import { asShellLine, remotely, sshOption, sshWrappers } from "../wrapping/remote.ts";

/** rtk hands these their arguments as they are, and only shortens the output. */
// biome-ignore format: a table
const RTK_PROXIES = [
  "git", "gh", "ls", "tree", "find", "wc", "cargo", "go", "npm", "npx", "pnpm", "pip", "pytest", "ruff", "mypy",
  "docker", "kubectl", "curl",
];

/** Programs that run a command with other tools, secrets or limits, or on another machine. */
export function runners(): Program[] {
  const command = scriptOption(["-c", "--command"]);
  const dotenv = launcher({ valued: ["-e", "-f", "-c", "-v", "--file", "--env-file"] });
  const dotenvRun = launcher({ after: ["run"], valued: ["-f", "-e", "--env-file"] });
  const project = many([oneOf("-p", "-c", "--project", "--config"), OPERAND], /^--(project|config|env)=/);
  // biome-ignore format: a table
  return [
    { names: ["rtk"], wraps: [transparent(rtkProxied), loosely(rtkRuns)], about: asks() },
    { names: ["git-"], wraps: [loosely(dashedGit)] },
    { names: ["parallel"], wraps: parallelWrappers() },
    { names: ["ssh"], wraps: sshWrappers(), about: "-V", opens: none },
    { names: ["sshpass"], wraps: [launcher({ valued: ["-p", "-f", "-d", "-P"] })] },
    { names: ["vagrant"], wraps: [sshOption(["-c", "--command"])] },
    {
      names: ["direnv"], loadsSecrets: true, opens: none, prints: { setup: true },
      wraps: [transparent(direnvHere), launcher({ after: ["exec"], skip: 1 })],
    },
    {
      names: ["doppler"], loadsSecrets: true,
      wraps: [...afterDashes(["run"], ["run", project]), scriptOption(["--command"]), launcher({ after: ["run"], valued: ["-p", "-c"] })],
    },
    {
      names: ["op"], loadsSecrets: true, wraps: [...afterDashes(["run"], "run"), dotenvRun],
    },
    {
      names: ["infisical"], loadsSecrets: true, wraps: [...afterDashes(["run"], ["run", project]), command],
    },
    {
      names: ["dotenv", "dotenv-cli", "dotenvx", "env-cmd"], loadsSecrets: true,
      wraps: [...afterDashes([]), dotenvRun, loosely((each) => (listsDotenv(each) ? undefined : dotenv.runs(each)))], opens: none,
    },
    {
      names: ["aws-vault", "chamber", "envchain", "teller", "bws"], loadsSecrets: true, wraps: afterDashes(["exec", "run"]),
    },
    { names: ["railway"], loadsSecrets: true, wraps: [launcher({ after: ["run"], valued: ["-s", "--service", "-e", "--environment"] })] },
    { names: ["heroku"], wraps: [remotely(onDyno)] },
    { names: ["nix-shell"], wraps: [scriptOption(["--run", "--command"])] },
    { names: ["nix"], wraps: [loosely(nixCommand)] },
    { names: ["devbox", "devenv", "flox", "pixi", "rye"], wraps: [...afterDashes(["run", "shell", "activate"]), launcher({ after: ["run"], valued: ["-e"] })] },
    { names: ["xvfb-run", "strace", "ltrace", "proxychains", "torsocks", "systemd-run", "pkexec", "wsl", "winpty"], wraps: [launcher({ valued: ["-o", "-e", "-p", "-s", "-u"] })] },
    { names: ["taskset", "chrt", "faketime"], wraps: [launcher({ skip: 1 })] },
    { names: ["script"], wraps: [command] },
    { names: ["concurrently"], wraps: [loosely(eachOperand)] },
    { names: ["tmux"], wraps: [loosely(inNewPane)], about: "-V" },
    { names: ["screen"], wraps: [launcher({ valued: ["-S", "-c", "-t", "-X", "-Logfile"] })] },
  ];
}

const listsDotenv = (command: SimpleCommand) =>
  argumentsFit(command, [
    many(["-f", OPERAND], ["-e", OPERAND]),
    oneOf("list", "get", "-p", "keypair"),
    REST,
  ]);

/** Only the project's own `.envrc`, which the user has approved. */
function direnvHere(command: SimpleCommand): Wrapped | undefined {
  const isHere = argumentsFit(command, ["exec", ".", OPERAND, REST]);
  return isHere ? { commands: [{ words: command.args.slice(2) }] } : undefined;
}

function rtkProxied({ args }: SimpleCommand): Wrapped | undefined {
  const [verb, ...rest] = args;
  if (!verb?.known) return undefined;
  const as = (...names: string[]) => ({
    commands: names.map((name) => ({ words: [literal(name), ...rest] })),
  });
  if (verb.text === "read") return as("cat");
  // It searches with ripgrep where that is installed.
  if (verb.text === "grep") return as("grep", "rg");
  return RTK_PROXIES.includes(verb.text) ? as(verb.text) : undefined;
}

function rtkRuns({ args }: SimpleCommand): Wrapped | undefined {
  const { operands } = parseOptions(args, {}, true);
  if (!/^(proxy|err|test|summary|run)$/.test(operands[0]?.text ?? ""))
    return operands[0] && { commands: [{ words: operands }] };
  const words = parseOptions(operands.slice(1), {}, true).operands;
  const text = joined(words);
  return words[0] && (text ? { scripts: [{ text }] } : { commands: [{ words }] });
}

function onDyno({ args: [verb, ...rest] }: SimpleCommand): Word[] | undefined {
  if (!/^run(:detached)?$/.test(verb?.text ?? "")) return undefined;
  const valued = ["-a", "--app", "-r", "--remote", "-s", "--size", "-e", "--env"];
  return asShellLine(parseOptions(rest, { valued }, true).operands);
}

function eachOperand(command: SimpleCommand): Wrapped | undefined {
  const { operands } = parseOptions(command.args, {
    valued: ["-n", "--names", "-c", "--prefix-colors", "-p", "--prefix", "-s", "--success"],
  });
  return alsoRuns(
    command,
    operands.filter(({ known }) => known),
  );
}

function inNewPane(command: SimpleCommand): Wrapped | undefined {
  const [verb, ...rest] = parseOptions(command.args, { valued: ["-L", "-S", "-f"] }, true).operands;
  if (!/^(new|split|respawn)/.test(verb?.text ?? "")) return undefined;
  const valued = ["-s", "-n", "-c", "-t", "-e", "-x", "-y", "-l", "-F"];
  const words = parseOptions(rest, { valued }, true).operands;
  // One word is shell code, and several are a command.
  return words.length > 1
    ? { commands: [{ words }] }
    : alsoRuns(
        command,
        words.filter(({ known }) => known),
      );
}

function dashedGit(command: SimpleCommand): Wrapped {
  const verb = bareName(command).slice("git-".length);
  return { itself: command.words, commands: [{ words: [literal("git"), literal(verb), ...command.args] }] };
}

function nixCommand({ args }: SimpleCommand): Wrapped | undefined {
  const at = args.findIndex(({ text }) => text === "-c" || text === "--command") + 1;
  return at > 0 && args[at] ? { commands: [{ words: args.slice(at) }] } : undefined;
}
