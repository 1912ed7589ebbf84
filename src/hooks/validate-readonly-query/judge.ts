import type { Checkout } from "../../core/checkout.ts";
import { Refusal } from "../../core/refusal.ts";
import { listInWords } from "../../core/wording.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import { readPowerShell, whyNotReadOnlyInPowerShell } from "../../programs/powershell/readers.ts";
import { whyShellWrites } from "../../programs/reading/effects.ts";
import { whyNotReadOnly } from "../../programs/reading/read-only.ts";
import { wordsBehind } from "../../programs/wrapping/follow.ts";
import { matchesPattern, patternWords } from "../../shell/pattern.ts";
import type { ShellOptions, SimpleCommand, Stdin, Word } from "../../shell/types.ts";
import { literal, show } from "../../shell/word.ts";
import { checkVariable, isClientVariable } from "../../sql/clients/environment.ts";
import { followClient, SQL_CLIENTS } from "../../sql/clients/registry.ts";
import { Files } from "../../sql/command/files.ts";
import type { Surroundings } from "../../sql/command/run.ts";
import { Sources } from "../../sql/command/sources.ts";
import { requireRead } from "../../sql/read-only.ts";
import type { Call } from "../runtime/payload.ts";
import { type ShellCall, shellCallOf } from "../shared/shell-call.ts";
import { checkToolCall } from "./mcp.ts";
import type { SqlPolicy, Wrapper } from "./policy.ts";
import { checkSourcedFile } from "./sourced-file.ts";

type Variables = Record<string, string | undefined>;

/** The reason to block a call of a shell or of an MCP tool; undefined if it only reads. */
export function judgeQuery(
  call: Call,
  policy: SqlPolicy,
  { env }: Pick<Checkout, "env">,
): string | undefined {
  const shell = shellCallOf(call);
  if (!shell) return judgeTool(call.tool ?? "", call.input, policy);
  if (!policy.shell) return undefined;
  const reason = reasonOf(() => checkShell(shell, policy, env));
  return shell.isPowerShell ? reason && adviceForPowerShell(reason) : reason;
}

function judgeTool(name: string, input: Record<string, unknown>, policy: SqlPolicy): string | undefined {
  return reasonOf(() => checkToolCall(name, input, policy));
}

/** The clients' advice is written for Bash. */
function adviceForPowerShell(reason: string): string {
  return reason
    .replace(/"\$(\w+)"/g, "$$env:$1")
    .replace(/`(\w+)=('[^']*') /g, "`$$env:$1 = $2; ")
    .replace(/a variable in double quotes; `[^`]*` loads a file of them/, "$$env:NAME");
}

function reasonOf(check: () => void): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return `Blocked: ${error.message}.`;
    throw error;
  }
}

function checkShell(
  { command, cwd, sharedBy, isPowerShell }: ShellCall,
  policy: SqlPolicy,
  inherited: Variables,
): void {
  const { bash, refused } = isPowerShell ? readPowerShell(command) : { bash: command };
  if (refused) throw new Refusal(refused);
  const whyNotReader = isPowerShell ? whyNotReadOnlyInPowerShell : whyNotReadOnly;
  // The wrappers that lead elsewhere, and the input that they were given here.
  const remoteWrappers = new Set<string>();
  const localInputs = new Set<Stdin>();
  const isElsewhere = ({ wrappers }: SimpleCommand) => wrappers.some((name) => remoteWrappers.has(name));
  const options: ShellOptions = {
    cwd,
    sharedBy,
    variables: { HOME: inherited.HOME },
    unwrap(outer) {
      const words = wordsBehind(outer, ["elsewhere"]) ?? wrappedCommand(outer, policy);
      if (!words) return undefined;
      if (!isElsewhere(outer)) localInputs.add(outer.stdin);
      remoteWrappers.add(outer.name ?? "");
      return words;
    },
  };
  const analysis = analyzeShell(bash, options);
  const exportsAll = analysis.commands.some(isExportSwitch);
  const assignments = analysis.assignments.map((each) => (exportsAll ? { ...each, exported: true } : each));
  // Only the clients read these, and `checkVariable` knows them.
  const others = assignments.filter(({ name }) => !isClientVariable(name));
  const why = whyShellWrites({ ...analysis, assignments: others });
  if (why) throw new Refusal(why.startsWith("`export $(") ? `${why}. To load a file, use \`. ./.env\`` : why);
  for (const { name, value } of assignments) checkVariable(name, value);
  const files = new Files();
  const given = new Map(Object.entries(inherited).map(([name, value = ""]) => [name, new Set([value])]));
  // Sourced files come first, since a loop can put one before any command.
  const inOrder = analysis.commands.toSorted((a, b) => Number(isSourcing(b)) - Number(isSourcing(a)));
  for (const inner of inOrder) {
    // PowerShell may change folder in a block that runs at any time, so no file can be found.
    const elsewhere = isPowerShell || isElsewhere(inner);
    const hidesInput = elsewhere && inner.stdin.kind === "file" && !localInputs.has(inner.stdin);
    const seen = hidesInput ? { ...inner, stdin: { kind: "unknown" as const } } : inner;
    const place = { files, isElsewhere: elsewhere, environment: { assignments, given } };
    files.discreetly(() => {
      if (isSourcing(inner)) checkSourcedFile(new Sources(seen, place), place.environment);
      else if (!isExportSwitch(inner)) checkProgram(seen, place, policy, whyNotReader);
    });
  }
}

function checkProgram(
  command: SimpleCommand,
  place: Omit<Surroundings, "allowed" | "onStatement">,
  policy: SqlPolicy,
  whyNotReader: (command: SimpleCommand) => string | undefined,
): void {
  const rules = { allowed: policy, onStatement: requireRead, requiresMode: policy.requireReadOnlyMode };
  if (followClient(command, { ...place, ...rules })) return;
  const isTrusted = policy.wrappers.some(
    (wrapper) =>
      ["none", "any"].includes(wrapper.arguments) &&
      wordsAfter(wrapper, command)?.every(() => wrapper.arguments === "any"),
  );
  const why = !isTrusted && whyNotReader(command);
  if (!why) return;
  if (
    /^(docker|podman|kubectl)/.test(command.name ?? "") &&
    command.args.some(({ text }) => text === "exec")
  ) {
    throw new Refusal(
      `what ${show(command.words)} runs cannot be told. Write the container's name and the program out; ` +
        "options such as -i, -T, -u and -e NAME=value pass",
    );
  }
  const clients = listInWords(SQL_CLIENTS.flatMap(({ names }) => names));
  throw new Refusal(`${why}. ${clients} pass, with readers such as ls, cat and grep`);
}

function wrappedCommand(command: SimpleCommand, { wrappers }: SqlPolicy): Word[] | undefined {
  for (const wrapper of wrappers) {
    const rest = ["none", "any"].includes(wrapper.arguments) ? undefined : wordsAfter(wrapper, command);
    const program = wrapper.arguments === "command" ? [] : [literal(wrapper.arguments)];
    // A wrapper that bears its client's name would be taken off for ever.
    if (rest && command.name !== wrapper.arguments) return [...program, ...rest];
  }
  return undefined;
}

function wordsAfter(wrapper: Wrapper, { words }: SimpleCommand): Word[] | undefined {
  const { length } = patternWords(wrapper.command).fixed;
  return matchesPattern(wrapper.command, words.slice(0, length)) ? words.slice(length) : undefined;
}

function isSourcing({ name }: SimpleCommand): boolean {
  return name === "." || name === "source";
}

/** `set -a` and `set +a`, which stand around `. ./.env`. */
function isExportSwitch({ name, args }: SimpleCommand): boolean {
  const [first = "", second] = args.map(({ source }) => source);
  if (name !== "set" || args.length > 2) return false;
  return second === undefined
    ? ["-a", "+a"].includes(first)
    : ["-o", "+o"].includes(first) && second === "allexport";
}

export const loosening = async () => (await import("../shared/call-loosening.ts")).whyCallLoosens;
