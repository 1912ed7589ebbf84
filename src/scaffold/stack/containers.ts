// Checks that run in one of the app's containers.
import { analyzeShell } from "../../programs/analyze.ts";
import { bareName } from "../../programs/registry.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import type { Folder } from "./folder.ts";
import { isPlain, NO_RUNNERS, TEST_WORD, textsOf } from "./test-words.ts";
import { asTyped, unique } from "./toolchain.ts";

const VALUED = /^(-[euwvp]|--(env|env-file|user|workdir|volume|name|entrypoint))$/;
const TERMINAL = /^-(T|t|it|ti)$/;
/** After these, `test` is an environment or a package. */
const NO_TESTS = /^(--env|--environment|-e|install|add|require)$/;

const isCompose = (command: SimpleCommand) =>
  bareName(command) === "docker-compose" ||
  (bareName(command) === "docker" && command.args[0]?.text === "compose");

const hasComposeFile = (root: Folder) =>
  [".", "*", "*/*", ".devcontainer"]
    .flatMap((path) => root.glob(path))
    .some((folder) => folder.matching(/^(docker-)?compose.*\.ya?ml$/)[0]);

/** Of the words in a container, how many name what is run; none if it is not what is sought. */
type Naming = (inner: string[]) => number;

function upToTests(inner: string[]): number {
  const [program = "", option = "", code = ""] = inner;
  // With a `$`, the code could read words that an agent adds.
  if (/(^|\/)(ba)?sh$/.test(program) && /^-\w*c$/.test(option))
    return !code.includes("$") &&
      analyzeShell(code).commands.some((each) => each.name !== "test" && upToTests(textsOf(each)))
      ? 3
      : 0;
  const at = inner.findIndex((text) => TEST_WORD.test(text));
  // A first word `test` goes to the service's entry point.
  return (at > 0 && NO_RUNNERS.includes(program)) || NO_TESTS.test(inner[at - 1] ?? "") ? 0 : at + 1;
}

/** `docker compose exec web pytest`, up to the word or the shell code that runs the tests. */
export const testsInContainer = (command: SimpleCommand) => startsInContainer(command, upToTests);

/** Whether a `docker exec` enters a container that CI made for itself, which no developer has. */
export function isOnlyInCi(command: SimpleCommand, root: Folder, ci: SimpleCommand[]): boolean {
  const names = ci
    .filter((each) => bareName(each) === "docker" && each.args[0]?.text === "run")
    .flatMap((each) => / --name[ =](\S+)/.exec(textsOf(each).join(" "))?.[1] ?? []);
  return (
    !isCompose(command) && (textsOf(command).some((text) => names.includes(text)) || !hasComposeFile(root))
  );
}

/** The start of a Compose command or a `docker exec`, first without a terminal, which an agent's shell lacks. */
export function startsInContainer(command: SimpleCommand, naming: Naming): string[] {
  const texts = textsOf(command);
  const verb = texts.findIndex((text) => text === "exec" || text === "run");
  const isExec = bareName(command) === "docker" && texts[1] === "exec";
  if (!(isExec || isCompose(command)) || verb < 0) return [];
  const service = texts.findIndex(
    (text, at) => at > verb && text[0] !== "-" && !VALUED.test(texts[at - 1] ?? ""),
  );
  const end = service + naming(texts.slice(service + 1));
  if (service < 0 || end === service || !isPlain({ ...command, words: command.words.slice(0, end + 1) }))
    return [];
  const typed = texts.slice(0, end + 1).map(asTyped);
  const words = typed.filter((text, at) => !TERMINAL.test(text) || at > service);
  const afterOptions = service - (typed.length - words.length);
  const withoutTerminal = isExec ? [] : [verb + 1, afterOptions].map((at) => words.toSpliced(at, 0, "-T"));
  return unique([...withoutTerminal, words, typed].map((each) => each.join(" ")));
}
