import { rowOf } from "../../core/record.ts";
import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { fromPieces, isSingle, literal } from "../../shell/word.ts";
import type { Wrapper } from "../program.ts";
import { bareName } from "../registry.ts";
import { elsewhere } from "./common-wrappers.ts";
import { isOnlyAName, withoutVariables } from "./containers.ts";

const SSH_VALUED = [..."BbcDEeFIiJLlmOoPpQRSWw"].map((letter) => `-${letter}`);
const SSH_HARMLESS = [..."46CinoplqTtvxJ"].map((letter) => `-${letter}`);
/** Others, such as ProxyCommand and ControlPath, run a program or write a file here. */
const SSH_SETTING =
  /^((BatchMode|Connect(Timeout|ionAttempts)|StrictHostKeyChecking|IdentitiesOnly|ServerAlive\w+|LogLevel|User|Port|\w+Authentications?)[= ]\w[\w,-]*|UserKnownHostsFile[= ]\/dev\/null)$/i;
const HOST = /^\w[\w@.:,-]*$/;
// biome-ignore format: a table
const CONTAINER_VALUED = [
  "-c", "-e", "-f", "-H", "-h", "-l", "-m", "-p", "-u", "-v", "-w", "--add-host", "--cap-add", "--context", "--cpus",
  "--entrypoint", "--env", "--env-file", "--file", "--gpus", "--host", "--hostname", "--index", "--label", "--memory",
  "--mount", "--name", "--net", "--network", "--platform", "--profile", "--project-directory", "--project-name",
  "--publish", "--pull", "--restart", "--user", "--volume", "--volumes-from", "--workdir",
];

/** Images that start this program with their arguments. */
// biome-ignore format: a table
const IMAGE_TOOLS = {
  terraform: "terraform", opentofu: "tofu", kubectl: "kubectl", helm: "helm", "aws-cli": "aws", pulumi: "pulumi",
  flyctl: "flyctl", flyway: "flyway", liquibase: "liquibase", git: "git",
};

export const remotely = (wordsOf: (command: SimpleCommand) => Word[] | undefined): Wrapper =>
  elsewhere(wordsOf, "remote-launcher");

/** The words joined into a line for a shell; with none, the shell reads its input. */
export function asShellLine(words: Word[]): Word[] {
  const pieces = words.flatMap((word, at) => (at > 0 ? [" ", ...word.pieces] : word.pieces));
  const line = fromPieces(pieces, words.map(({ source }) => source).join(" "));
  return withoutVariables([literal("sh"), ...(words[0] ? [literal("-c"), line] : [])]);
}

/** ssh takes options after the host too. */
function parseSsh({ args }: SimpleCommand) {
  const before = parseOptions(args, { valued: SSH_VALUED }, true);
  const [host, ...rest] = before.operands;
  const after = parseOptions(rest, { valued: SSH_VALUED }, true);
  return { ...after, host, options: [...before.options, ...after.options] };
}

function overSsh(command: SimpleCommand): Word[] | undefined {
  const parsed = parseSsh(command);
  const { host, operands } = parsed;
  const own = command.args.slice(0, command.args.length - operands.length);
  const isUnderstood =
    host &&
    (host.known ? HOST.test(host.text) : isOnlyAName(host)) &&
    own.every((word) => isSingle(word) && word.text !== "--" && (word.known || word.text[0] !== "-")) &&
    hasOnly(parsed, SSH_HARMLESS) &&
    optionValues(parsed, ["-o"]).every(({ known, text }) => known && SSH_SETTING.test(text)) &&
    optionValues(parsed, ["-J", "-l"]).every(({ known, text }) => known && HOST.test(text)) &&
    // A terminal would edit the input, or hand it to a pager as keys.
    (command.stdin.kind === "none" || !hasOption(parsed, ["-t"]));
  return isUnderstood ? asShellLine(operands) : undefined;
}

export const sshWrappers = (): Wrapper[] => [
  elsewhere(overSsh),
  remotely((command) => asShellLine(parseSsh(command).operands)),
];

/** A container command's subcommands, such as `compose down`, without the options before each. */
export function containerVerbs(command: SimpleCommand): Word[] {
  const skip = (words: Word[]) => parseOptions(words, { valued: CONTAINER_VALUED }, true).operands;
  const [first, ...rest] = skip(command.args);
  if (bareName(command).endsWith("compose")) return [literal("compose"), ...skip(command.args)];
  if (first?.text === "container") return rest;
  return first ? [first, ...(first.text === "compose" ? skip(rest) : rest)] : [];
}

/** What `docker run` or `exec` probably runs, whatever its options. */
export function inContainer(command: SimpleCommand): Word[] | undefined {
  const verbs = containerVerbs(command);
  const [verb, ...rest] = verbs.slice(verbs[0]?.text === "compose" ? 1 : 0);
  if (verb?.text !== "run" && verb?.text !== "exec") return undefined;
  const parsed = parseOptions(rest, { valued: CONTAINER_VALUED, flags: ["--rm"] }, true);
  const [image, ...args] = parsed.operands;
  const [entrypoint] = optionValues(parsed, ["--entrypoint"]);
  const [, name = ""] = /([\w-]+)(?:[:@][^/]*)?$/.exec(image?.text.slice(0, 255) ?? "") ?? [];
  const tool = verb.text === "run" && rowOf(IMAGE_TOOLS, name);
  const isNamedAgain = /^(ba)?sh$/.test(args[0]?.text ?? "") || args[0]?.text === tool;
  const words = entrypoint ? [entrypoint, ...args] : tool && !isNamedAgain ? [literal(tool), ...args] : args;
  return words[0] && words;
}

/** What follows `--`, as in `kubectl run`. */
export function afterRemoteDashes({ args }: SimpleCommand): Word[] | undefined {
  const at = args.findIndex(({ text }) => text === "--") + 1;
  return at > 0 && args[at] ? args.slice(at) : undefined;
}

/** The shell code that one of these options carries, as in `vagrant ssh -c`. */
export const sshOption = (names: string[]): Wrapper =>
  remotely(({ args }) => {
    const code = optionValues(parseOptions(args, { valued: names }), names).slice(-1);
    return code[0] && args.some(({ text }) => text === "ssh") ? asShellLine(code) : undefined;
  });
