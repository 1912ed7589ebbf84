// Runs a hook of the user's own: reads the call, tells what it does, and answers.
import { parse } from "node:path";
import { gitAsker } from "../../src/core/ask-git.ts";
import { findCheckout } from "../../src/core/checkout.ts";
import { isRecord } from "../../src/core/record.ts";
import { matchingFile } from "../../src/hooks/house-rules/files.ts";
import { repliesOf } from "../../src/hooks/runtime/answer.ts";
import { withDeadline } from "../../src/hooks/runtime/deadline.ts";
import { type Call, parseCall } from "../../src/hooks/runtime/payload.ts";
import { respond } from "../../src/hooks/runtime/respond.ts";
import { readStdin } from "../../src/hooks/runtime/stdio.ts";
import { effectsOf } from "../../src/hooks/shared/effects.ts";
import type * as Api from "./hook-api.cjs";

const SECONDS = 8;
const ANSWER_KEYS = ["block", "ask", "warn", "context"];

// Anything beside the answer on stdout would void an ask, so what the hook logs goes to stderr.
process.stdout.write = process.stderr.write.bind(process.stderr);

async function describeCall(call: Call): Promise<Api.Call> {
  const checkout = findCheckout(call, __dirname);
  // A line that cannot be read blocks only a hook that asks about it.
  const effects = await effectsOf(call, checkout).then(
    (found) => () => found,
    (error) => () => {
      throw error;
    },
  );
  const repository = { checkout, git: gitAsker() };
  return {
    commands() {
      const { shell } = effects();
      return (
        shell?.commands.map((command) => ({
          program: command.program,
          operands: command.operands.map(({ text }) => text),
          options: command.options.map(({ name, value }) => ({
            name,
            value: value?.text,
          })),
          text: command.source.words.map(({ source }) => source).join(" "),
        })) ?? []
      );
    },
    runs(pattern) {
      const { shell } = effects();
      return (
        shell?.commands.some((command) => shell.matches(command, pattern)) ??
        false
      );
    },
    changedPaths: () => [
      ...new Set(
        effects()
          .changes()
          .flatMap(({ paths }) => paths),
      ),
    ],
    changes: (glob) =>
      effects()
        .changes()
        .some((change) => matchingFile({ path: [glob] }, change, repository)),
  };
}

/** A misspelt key, or `true`, would otherwise let the call pass. */
function checked(decision: unknown): Api.Decision {
  if (!decision) return undefined;
  const isAnswer =
    isRecord(decision) &&
    Object.entries(decision).every(
      ([key, text]) =>
        ANSWER_KEYS.includes(key) &&
        (text === undefined || typeof text === "string"),
    );
  if (isAnswer || typeof decision === "string") return decision;
  throw new Error(
    `decide must return nothing, a string, or strings under ${ANSWER_KEYS.join(", ")}`,
  );
}

export const run: typeof Api.run = (decide) => {
  const { name } = parse(process.argv[1] ?? "hook");
  let call: Call | undefined;
  function answer(decision: Api.Decision): never {
    const event = call?.event ?? "PreToolUse";
    process.exit(respond(event, repliesOf(name, event, decision)));
  }
  function fail(error: unknown): never {
    const why = `could not check this call (${error}).`;
    // An agent that was sent back once for a fault of the hook's would be sent back for ever.
    return answer(call?.payload.stop_hook_active ? { warn: why } : why);
  }
  process.prependListener("uncaughtException", fail);
  setTimeout(fail, SECONDS * 1000, `no decision after ${SECONDS} s`);
  readStdin()
    .then(async (source) => {
      call = parseCall(source);
      const { payload } = call;
      if (!call.event && !payload.tool_input)
        throw new Error("the payload names no event");
      const described = await describeCall(call);
      return withDeadline(SECONDS, () =>
        decide(payload as Api.Payload, described),
      );
    })
    .then(checked)
    .then(answer, fail);
};
