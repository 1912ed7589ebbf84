import { Command, CommanderError } from "commander";
import { errorCode, errorMessage, interrupted, UsageError, UserError } from "../core/errors.ts";
import { Refusal } from "../core/refusal.ts";
import { COMMANDS, type CommandModule, type CommandName } from "./command-list.ts";
import { addCommonOptions } from "./options.ts";
import { paint, print, printable, printError, printJson, wrapped } from "./output.ts";

/** The command is the first word that is neither an option nor its value. Any other word is an agent to add. */
function splitCommand(argv: string[]): { name?: CommandName; args: string[] } {
  const at = argv.findIndex(
    (word, index) =>
      !word.startsWith("-") && !["--dir", "--scope", "--templates"].includes(argv[index - 1] ?? ""),
  );
  const word = argv[at] ?? "";
  if (word === "help") return splitCommand([...argv.toSpliced(at, 1), "--help"]);
  return Object.hasOwn(COMMANDS, word)
    ? { name: word as CommandName, args: argv.toSpliced(at, 1) }
    : { args: argv };
}

async function run(argv: string[]): Promise<void> {
  const { name, args } = splitCommand(argv);
  const command = new Command(name ? `create-agent ${name}` : "create-agent")
    .exitOverride()
    .configureOutput({ writeOut: (text) => print(text.trimEnd()), outputError: () => {} });
  if (name) command.description(COMMANDS[name].summary);
  const module: CommandModule = await (name ? COMMANDS[name].load() : import("./commands/add.ts"));
  module.define(command);
  command.addHelpText("after", ["\nExamples:", ...module.examples].join("\n  "));
  try {
    await addCommonOptions(command).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    throw new UsageError("usage", error.message.replace(/^error: /, ""), `See ${command.name()} --help.`);
  }
}

function asUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof Error && error.name === "ExitPromptError") {
    return interrupted();
  }
  if (error instanceof Error && "syscall" in error) {
    return new UserError(
      "system",
      error.message,
      "Check that path and its permissions, then run this again.",
    );
  }
  if (error instanceof Refusal)
    return new UserError("refused", `${error.message}.`, "Correct it, then run this again.");
  if (/^Maximum call stack/.test(errorMessage(error))) {
    const hint = "Flatten the deepest value in the JSON or YAML that this command reads, then run it again.";
    return new UserError("too-deep", "A file or an argument is nested too deeply.", hint);
  }
  const stack = process.env.CREATE_AGENT_DEBUG && error instanceof Error && error.stack;
  const hint = stack || "Set CREATE_AGENT_DEBUG=1 to see where.";
  return new UserError("internal", errorMessage(error), `This is a bug in create-agent. ${hint}`);
}

async function report(failure: unknown, argv: string[]): Promise<void> {
  const { code, message, hint, exitCode } = asUserError(failure);
  const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  if (options.includes("--json")) printJson({ error: { code, message, hint } });
  process.exitCode = exitCode;
  const text = await wrapped(printable(`error: ${message}\n${hint}`));
  printError(text.replace("error:", paint("red", "error:")));
}

// `create-agent list | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (errorCode(error) === "EPIPE") return;
  printError(
    `error: The output cannot be written (${errorCode(error)}).`,
    "Free some space, or send it elsewhere.",
  );
  process.exit(1);
});
// There is nowhere left to say so, and the exit code still tells how the command went.
process.stderr.on("error", () => {});

const argv = process.argv.slice(2);
process.on("uncaughtException", (error) => report(error, argv).finally(() => process.exit()));
run(argv).catch((error) => report(error, argv));
