import { hasOnly, hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import { literalInput } from "../../shell/output.ts";
import type { SimpleCommand, Wrapped } from "../../shell/types.ts";
import { filled, literal } from "../../shell/word.ts";
import { asks } from "../forms.ts";
import { fileArguments } from "../paths/opens.ts";
import { UNTOLD } from "../paths/wildcards.ts";
import { startedCode } from "../powershell/readers.ts";
import type { Program, Wrapper } from "../program.ts";
import { checksSyntax } from "../reading/common-rules.ts";
import { alsoRuns, loosely, scriptOption, transparent } from "../wrapping/common-wrappers.ts";
import { toolchainSetup } from "./builtins.ts";

const SHELL_OPTIONS = ["-c", "-s", "-e", "-u", "-x", "-v", "-l", "-o", "--login", "--norc", "--noprofile"];

export function shells(): Program[] {
  const heredoc: Wrapper = { kind: "remote-launcher", runs: withInputUntold };
  const posix = {
    language: "shell",
    wraps: [loosely(withValuesUntold), loosely(withIdleOptions), heredoc, transparent(shellScript)],
    reads: {
      check: (_, __, args) =>
        checksSyntax(args, ["-n"])
          ? undefined
          : "what a script does cannot be seen; run its commands directly",
    },
  } satisfies Partial<Program>;
  return [
    { ...posix, names: ["sh", "bash", "zsh"], about: asks() },
    { ...posix, names: ["dash", "ksh", "ash"] },
    { names: ["source", "."], language: "shell", wraps: [loosely(toolchainSetup)], opens: fileArguments },
    { names: ["fish"], wraps: [scriptOption(["-c", "--command"])] },
    { names: ["pwsh", "powershell"], language: "powershell", wraps: [loosely(windowsScript)] },
    { names: ["cmd"], wraps: [loosely((command) => windowsScript(command, true))] },
  ];
}

function shellScript({ args, stdin }: SimpleCommand): Wrapped | undefined {
  const parsed = parseOptions(args, { valued: ["-o", "-O", "--rcfile", "--init-file"], stopAtOperand: true });
  const [first, , ...rest] = parsed.operands;
  if (hasOption(parsed, ["--version", "--help"]) || (first && !hasOption(parsed, ["-c", "-s"])))
    return undefined;
  const isUnderstood =
    hasOnly(parsed, SHELL_OPTIONS) &&
    optionValues(parsed, ["-o"]).every(({ text }) =>
      ["pipefail", "errexit", "nounset", "xtrace"].includes(text),
    ) &&
    !first?.text.startsWith("+");
  if (hasOption(parsed, ["-c"])) return { scripts: [{ text: isUnderstood ? first : undefined, args: rest }] };
  const input = isUnderstood ? literalInput(stdin) : undefined;
  const text = input === undefined ? undefined : literal(input);
  // A command in the script may read the rest of the script.
  return { scripts: [{ text, args: parsed.operands, stdin: { kind: "unknown" } }] };
}

/** In `sh -c 'wc -l {}'` the commands can be seen, though a value among them cannot. */
function withValuesUntold({ words }: SimpleCommand): Wrapped | undefined {
  const at = words.findIndex(({ text }) => /^-\w*c$/.test(text)) + 1;
  const script = words[at];
  if (!script || script.known || script.splits) return undefined;
  return { commands: [{ words: words.with(at, literal(filled(script, UNTOLD), script.source)) }] };
}

/** The same for `ssh host <<END`. On this machine such a script is blocked as unseen. */
function withInputUntold({ words, stdin }: SimpleCommand): Wrapped | undefined {
  if (stdin.kind !== "text" || stdin.text.known) return undefined;
  return { commands: [{ words, stdin: { kind: "text", text: literal(filled(stdin.text, UNTOLD)) } }] };
}

/** `-n` runs nothing, and only an interactive shell reads its `--rcfile`. */
function withIdleOptions({ words, args }: SimpleCommand): Wrapped | undefined {
  const [first, , next] = args.map(({ text }) => text);
  if (first === "-n" && args.length === 1) return { itself: words };
  const skipsFile = (first === "--rcfile" || first === "--init-file") && next === "-c";
  return skipsFile ? { commands: [{ words: words.toSpliced(1, 2) }] } : undefined;
}

function windowsScript(command: SimpleCommand, isCmd = false): Wrapped | undefined {
  const code = startedCode(command, isCmd);
  return code && alsoRuns(command, [code.text]);
}
