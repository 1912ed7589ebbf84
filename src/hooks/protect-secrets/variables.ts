import { concatMap } from "../../core/concat-map.ts";
import { remembered } from "../../core/remembered.ts";
import { maskSecrets } from "../../core/secrets/text.ts";
import { analyzeElsewhere } from "../../programs/analyze.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { type Danger, isAmongDangers } from "../../programs/dangers/danger.ts";
import { inputOf } from "../../programs/dangers/likely-text.ts";
import { tokenPrints } from "../../programs/dangers/tokens.ts";
import { argumentsFit, many, REST } from "../../programs/forms.ts";
import { textOf } from "../../programs/paths/search.ts";
import { targetsOf } from "../../programs/paths/targets.ts";
import { UNTOLD } from "../../programs/paths/wildcards.ts";
import { bareName, programOf } from "../../programs/registry.ts";
import { containerVerbs } from "../../programs/wrapping/remote.ts";
import { optionValues, parseOptions } from "../../shell/options.ts";
import { literalInput } from "../../shell/output.ts";
import type { SimpleCommand, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import { namesIn, onlySeeksNames, SECRET_NAME } from "./name-search.ts";
import {
  givenTo,
  inputWords,
  isShown,
  partsOf,
  repeatsInput,
  savesOutput,
  substitutedIn,
  type Takers,
  takersIn,
  tracesRequest,
} from "./output.ts";
import { leadsToSecret, type SecretTest } from "./secret-files.ts";

export const ENV_FILE = /[/.]env(rc|[._-][^/]*)?$|\.vars$/;
const PRINTS_VARIABLES =
  /\b(?:log|print\w*|puts|pp?|echo|var_dump|stringify|dumps)[( ][^;\n]{0,80}?(?:process\.env|environ(?!(?<= in os\.environ)\))|getenv|dotenv_values(?:\([^()]*\))?|\bENV)(?!\w)(?:\.get)?[.[("']*(\w*)/g;

const READS_ENVIRONMENT = new Map([
  ["jq", /(^|[\s(|])(env|\$ENV)\b(?![./-]\w*[a-z])/],
  ["awk", /\bENVIRON\b/],
]);

/** Stands for all the variables that the line loads. */
const LOADED = "+";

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
  if (!programOf(command)?.language)
    return printsContainerSettings(command) || /^compose (run|exec) /.test(dockerLine(command));
  return bareName(command) === "bun" || /dotenv|loadEnvFile/i.test(codeOf(command));
}

/** What follows `docker`, without the options before a subcommand. */
const dockerLine = (command: SimpleCommand) =>
  /^(docker|podman)/.test(bareName(command))
    ? containerVerbs(command)
        .map(({ text }) => text)
        .join(" ")
    : "";

function printsContainerSettings(command: SimpleCommand): boolean {
  const line = dockerLine(command);
  const onlyNames = / (-q|--(quiet|services|volumes|images|profiles|networks|hash|no-interpolate|help))/;
  if (/^compose (config|convert)\b/.test(line)) return !onlyNames.test(line);
  const picksFields = line.includes("{{") && !/\.Env\b|[{ ]\.(Config)? *[|}]/.test(line);
  return line.startsWith("inspect ") && !picksFields && !line.includes(" --help");
}

const namesAmong = (words: Word[]) =>
  partsOf(words).flatMap((part) => (part.kind === "inherited" ? part.name : []));

const splicedIn = remembered(({ unwrapped }: CommandLine) => [
  ...new Set(namesAmong(unwrapped.flatMap((each) => (programOf(each)?.language ? each.args : [])))),
]);

/** envsubst fills in those that its argument lists, or else all that its template names. */
function variablesFilledIn({ args, stdin }: SimpleCommand): string[] {
  const texts = args.length > 0 ? args.map(({ text }) => text) : inputOf(stdin);
  if (texts.length === 0) return [LOADED];
  return [...texts.join("\n").matchAll(/\$\{?(\w+)/g)].map(([, name = ""]) => name);
}

/** The variables whose values the command prints; `*` stands for all. */
function variablesPrinted(command: SimpleCommand, line: CommandLine): string[] {
  const name = bareName(command);
  const texts = command.args.map(({ text }) => text);
  const listsAll =
    /^(env|printenv|set|export|declare|typeset)$/.test(name) && argumentsFit(command, many(/^-[0px]$/));
  const traces =
    /^(set|(ba|z)?sh)$/.test(name) &&
    argumentsFit(command, [name === "set" ? REST : [], /^-\w*[xv]|^xtrace$/, REST]);
  if (traces || printsContainerSettings(command)) return [LOADED];
  // In `env A=$(...) printenv`, where the program starts cannot be told.
  if (listsAll || (!command.name && namesEnv(command.args))) return ["*"];
  if (name === "printenv" || (name === "declare" && texts[0] === "-p")) return texts;
  if (programOf(command)?.language) {
    const code = codeOf(command);
    const printsValue = texts.includes("-p") ? code.replaceAll("process.env", "print $&") : code;
    return [...printsValue.matchAll(PRINTS_VARIABLES)].map(([, variable]) => variable || "*");
  }
  if (texts.some((text) => READS_ENVIRONMENT.get(name)?.test(text))) return ["*"];
  if (name === "envsubst") return variablesFilledIn(command);
  if (tracesRequest(command)) return namesAmong(command.args).filter((each) => SECRET_NAME.test(each));
  if (!repeatsInput(command) || onlySeeksNames(command, [])) return [];
  // In `sh -c "echo $KEY"`, the value is among the shell's own words.
  if (/^(echo|printf)$/.test(name) && texts.some((text) => text.includes(UNTOLD))) return splicedIn(line);
  return namesAmong(
    /^(echo|printf|cat|tee|base64)$/.test(name) ? givenTo(command) : inputWords(command.stdin),
  );
}

/** Those of these variables that the session has and that hold a secret, as `env` lists them. */
function inheritedSecrets(names: string[], { checkout: { env } }: CommandLine): string {
  return (names.includes("*") ? Object.keys(env) : names.filter((name) => env[name]))
    .map((name) => `${name}=${env[name]}`)
    .filter((line) => maskSecrets(line) !== line)
    .join("\n");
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
      if (isShown(command, takersIn(line), []))
        return `${show(each.words)} prints a login token or another secret. Hand it straight to the program that needs it, as in TOKEN=$(...) program`;
      keepsToken ||= substitutedIn(line).has(command);
    }
  }
  const printers = concatMap(line.commands, (command) =>
    concatMap(withRemote(command), (printer) => {
      const names = variablesPrinted(printer, line);
      return names[0] ? [{ command, printer, names }] : [];
    }),
  );
  const shownBy = (printer: SimpleCommand) =>
    `${show(printer.words)} prints variables that hold a login token or other secrets.`;
  for (const { command, printer, names } of printers) {
    // On another machine, only a name can tell.
    const isRemote = printer !== command && bareName(printer) === "printenv";
    const text = printer === command ? inheritedSecrets(names, line) : undefined;
    const isSecret = text || (isRemote && names.some((name) => SECRET_NAME.test(name)));
    if (isSecret && isShown(command, takersIn(line), namesIn(text), text))
      return `${shownBy(printer)} Name those that you need, list names with env | cut -d= -f1, or test one with [ -n "$NAME" ]`;
  }
  if (!keepsToken && !isUntold && texts.length === 0) return undefined;

  // Any value that the line works out may be made from a secret.
  for (const { name, value } of line.assignments) if (!value.known) defined.push(name);
  const isLoaded = (name: string) =>
    name === "*" || name === LOADED || defined.includes(name) || (isUntold && SECRET_NAME.test(name));
  for (const { command, printer, names } of printers) {
    if (names.some(isLoaded) && isShown(command, takersIn(line), defined))
      return `${shownBy(printer)} ${dockerLine(printer).startsWith("inspect") ? "Pick other fields with --format" : "Loading them for a program passes"}`;
  }
  return undefined;
}
