import { join, resolve } from "node:path";
import { UserError } from "../core/errors.ts";
import { claudeDirOf } from "../core/scope.ts";
import { maskingReplacerWith, secretsIn } from "../core/secrets/data.ts";
import { maskSecrets } from "../core/secrets/text.ts";
import { dispatch } from "../harness/dispatch.ts";
import { withHarness } from "../harness/harness.ts";
import type { Call, CallResult, HarnessOptions } from "../harness/types.ts";
import type { WriteOptions } from "./options.ts";
import { saveCases } from "./save-cases.ts";

export interface SaveFlags extends WriteOptions {
  saveTo?: string;
  name?: string;
}

/** These belong to the session that a payload was taken from, and are filled in afresh on each run. */
const SESSION_FIELDS = ["session_id", "transcript_path", "cwd", "prompt_id", "tool_use_id"];

/** Cases are committed. So a secret is left out, as long as the hooks then still say the same. */
async function withoutSecrets<C extends Call>(
  call: C,
  result: CallResult,
  options: HarnessOptions,
): Promise<C> {
  const [secret] = secretsIn(call);
  if (!secret) return call;
  const masked: C = JSON.parse(JSON.stringify(call, maskingReplacerWith("redacted")));
  const { outcome } = await withHarness(options, (harness) => dispatch(harness, masked));
  if (outcome === result.outcome) return masked;
  throw new UserError(
    "literal-secret",
    `The call holds ${secret.what}, and without it the outcome is ${outcome}, not ${result.outcome}.`,
    "Nothing was saved. Write the case by hand, with a made-up secret.",
  );
}

/** Keeps a call as a case. */
export async function save(
  call: Call,
  result: CallResult,
  options: HarnessOptions & { dir: string },
  flags: SaveFlags,
) {
  if (result.agentFault) throw new UserError("no-such-agent", result.agentFault, "Nothing was saved.");

  const file = resolve(
    flags.saveTo ?? join(claudeDirOf(options.dir, flags.scope), "hooks", "saved.test.yaml"),
  );
  const payload =
    call.payload &&
    Object.fromEntries(Object.entries(call.payload).filter(([key]) => !SESSION_FIELDS.includes(key)));
  const name = flags.name && maskSecrets(flags.name);
  const newCase = {
    name,
    ...(await withoutSecrets({ ...call, payload }, result, options)),
    expect: result.outcome,
  };
  return saveCases(file, [newCase], flags);
}
