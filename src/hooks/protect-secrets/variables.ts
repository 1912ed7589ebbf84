import { concatMap } from "../../core/concat-map.ts";
import { analyzeElsewhere } from "../../programs/analyze.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { type Danger, isAmongDangers } from "../../programs/dangers/danger.ts";
import { tokenPrints } from "../../programs/dangers/tokens.ts";
import { argumentsFit, many, REST } from "../../programs/forms.ts";
import { textOf } from "../../programs/paths/search.ts";
import { targetsOf } from "../../programs/paths/targets.ts";
import { bareName, programOf } from "../../programs/registry.ts";
import { containerVerbs } from "../../programs/wrapping/remote.ts";
import { optionValues, parseOptions } from "../../shell/options.ts";
import { literalInput } from "../../shell/output.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import { givenTo, isShown, partsOf, repeatsInput, savesOutput, substitutedIn, takersIn } from "./output.ts";
import { leadsToSecret, type SecretTest } from "./secret-files.ts";

export const ENV_FILE = /[/.]env(rc|[._-][^/]*)?$|\.vars$/;
const SECRET_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|(API|ACCESS|PRIVATE)_?KEY|DATABASE_URL/i;
const PRINTS_VARIABLES =
  /\b(?:log|print\w*|puts|echo|var_dump|stringify|dumps)[( ][^;\n]{0,80}?(?:process\.env|environ|getenv|dotenv_values|\bENV)\b(?:\.get)?[.[("']*(\w*)/g;

export const namesIn = (text = "") =>
  [...text.matchAll(/^[ \t]*(?:export +)?(\w+) *=/gm)].map(([, name]) => name);

type Takers = ReturnType<typeof takersIn>;

/** Whether all that the command does with this file is to load it: `. ./.env`, or `export $(xargs < .env)`. */
export function onlyLoads(command: SimpleCommand, path: string, takers: Takers): boolean {
  const feedsVariables = (each: SimpleCommand): boolean => {
    const next = !savesOutput(each) && takers.get(each);
    return (
      next !== false &&
      next?.length === 1 &&
      next.every((taker) => setsVariables(taker) || (repeatsInput(taker) && feedsVariables(taker)))
    );
  };
  return ENV_FILE.test(path) && ([".", "source"].includes(command.name ?? "") || feedsVariables(command));
}

const namesEnv = (args: Word[]) => args.some(({ text }) => /^(print)?env$/.test(text));

const setsVariables = ({ name, wrappers, args }: SimpleCommand) =>
  name === "export" ||
  (name === undefined && wrappers.at(-1) === "env" && args.length > 0 && !namesEnv(args));

/** The env files that an option names, or that Compose and dotenv load by themselves. */
function envFilesOf(command: SimpleCommand): Word[] {
  const options = ["--env-file", "--env-file-if-exists"];
  const namesAny = command.args.some(({ text }) => text.startsWith("--env-file"));
  const named = namesAny ? optionValues(parseOptions(command.args, { valued: options }), options) : [];
  return named.length === 0 && loadsDefaultFile(command) ? [literal(".env")] : named;
}

const codeOf = ({ args, stdin }: SimpleCommand) =>
  [...args.map(({ text }) => text), literalInput(stdin) ?? ""].join("\n");

function loadsDefaultFile(command: SimpleCommand): boolean {
  if (!programOf(command)?.language) return printsComposeFile(command);
  return bareName(command) === "bun" || /dotenv|loadEnvFile/i.test(codeOf(command));
}

function printsComposeFile(command: SimpleCommand): boolean {
  if (!/^(docker|podman)/.test(bareName(command))) return false;
  const [group, verb, ...rest] = containerVerbs(command).map(({ text }) => text);
  const onlyNames = /^(-q|--(quiet|services|volumes|images|profiles|networks|hash|no-interpolate|help))/;
  return (
    group === "compose" && /^(config|convert)$/.test(verb ?? "") && !rest.some((text) => onlyNames.test(text))
  );
}

/** The variables whose values the command prints; `*` stands for all. */
function variablesPrinted(command: SimpleCommand): string[] {
  const name = bareName(command);
  const texts = command.args.map(({ text }) => text);
  const listsAll =
    /^(env|printenv|set|export|declare|typeset)$/.test(name) && argumentsFit(command, many(/^-[0px]$/));
  const traces = name === "set" && argumentsFit(command, [REST, /^-\w*[xv]|^xtrace$/, REST]);
  // In `env A=$(...) printenv`, where the program starts cannot be told.
  if (listsAll || (!command.name && namesEnv(command.args)) || traces || printsComposeFile(command))
    return ["*"];
  if (name === "printenv" || (name === "declare" && texts[0] === "-p")) return texts;
  if (programOf(command)?.language) {
    const code = codeOf(command);
    const printsValue = texts.includes("-p") ? code.replaceAll("process.env", "print $&") : code;
    return [...printsValue.matchAll(PRINTS_VARIABLES)].map(([, variable]) => variable || "*");
  }
  const parts =
    repeatsInput(command) && /^(echo|printf|cat|tee|base64)$/.test(name) ? partsOf(givenTo(command)) : [];
  return parts.flatMap((part) => (part.kind === "inherited" ? part.name : []));
}

let tokens: Danger[] | undefined;

/** Why the line would show a login token, or the variables that it loads from `sourced` or another env file. */
export function whySecretPrinted(
  line: CommandLine,
  sourced: string[],
  isSecret: SecretTest,
): string | undefined {
  const all = line.commands.concat(line.unwrapped);
  const named = concatMap(all, (command) =>
    concatMap(envFilesOf(command), (word) => targetsOf(word, line, { cwd: command.cwd, command }))
      .map(({ path }) => path)
      .filter((path) => leadsToSecret(path, isSecret) && (!loadsDefaultFile(command) || textOf(path))),
  );
  const texts = [...sourced, ...named].map(textOf);
  const isUntold = texts.includes(undefined) || line.unwrapped.some((each) => programOf(each)?.loadsSecrets);
  const defined = texts.flatMap(namesIn);

  tokens ??= tokenPrints();
  const withRemote = (command: SimpleCommand) => [command, ...(analyzeElsewhere(command)?.commands ?? [])];
  let keepsToken = false;
  for (const command of line.commands) {
    for (const each of withRemote(command)) {
      if (!isAmongDangers(tokens, each)) continue;
      if (isShown(command, takersIn(line)))
        return `${show(each.words)} prints a login token or another secret. Hand it straight to the program that needs it, as in TOKEN=$(...) program`;
      keepsToken ||= substitutedIn(line).has(command);
    }
  }
  if (!keepsToken && !isUntold && texts.length === 0) return undefined;

  // Any value that the line works out may be made from a secret.
  for (const { name, value } of line.assignments) if (!value.known) defined.push(name);
  const isLoaded = (name: string) =>
    name === "*" || defined.includes(name) || (isUntold && SECRET_NAME.test(name));
  for (const command of line.commands) {
    const printer = withRemote(command).find((each) => variablesPrinted(each).some(isLoaded));
    if (printer && isShown(command, takersIn(line)))
      return `${show(printer.words)} prints variables that hold a login token or other secrets. Loading them for a program passes`;
  }
  return undefined;
}
