import type { Checkout } from "../../core/checkout.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import type { Call } from "../runtime/payload.ts";
import type { Decision } from "../runtime/run-hook.ts";
import { type Failure, runCommand } from "../runtime/run-program.ts";
import { attemptCounter } from "./attempts.ts";
import type { VerifyPolicy } from "./policy.ts";
import { changedNothing } from "./turn.ts";

/** A missing program counts only if nothing else fails. */
async function firstFailure({ commands, timeoutSeconds }: VerifyPolicy, cwd: string) {
  const endsAt = Date.now() + timeoutSeconds * 1000;
  let missing: (Failure & { summary: string }) | undefined;
  for (const command of commands) {
    const failure = await runCommand(command, { cwd, endsAt });
    const found = failure && { ...failure, summary: `${quote(command)} ${failure.how}` };
    if (found && !found.notFound) return found;
    missing ??= found;
  }
  return missing;
}

export async function verify(call: Call, policy: VerifyPolicy, { root, top }: Checkout): Promise<Decision> {
  const { stop_hook_active: sentBack, permission_mode: mode } = call.payload;
  if (call.event && !/^(Subagent)?Stop$/.test(call.event)) return undefined;
  if (sentBack === undefined ? !call.event : typeof sentBack !== "boolean") {
    throw new Refusal("the payload's stop_hook_active must be true or false");
  }
  // In plan mode the agent cannot change anything.
  if (mode === "plan" || (!sentBack && changedNothing(call, top))) return undefined;

  const counter = attemptCounter(call, root);
  const used = sentBack ? counter.read() : 0;
  // Without a count there is no end in sight, so the agent is let go.
  if (used === undefined) return undefined;
  if (policy.commands.length === 0) {
    return { notice: "nothing was verified. Add your test command to verify-before-stop.policy.json." };
  }

  const failure = await firstFailure(policy, root);
  const counted = counter.write(failure ? used + 1 : used);
  if (!failure) return undefined;
  if (failure.notFound) {
    const said = quote(
      failure.output.split("\n").findLast((line) => /not found|no such|recognize/i.test(line)) ?? "exit 127",
    );
    return {
      notice: `${failure.summary}: a program is missing (${said}). The work is not verified. Install it, or change verify-before-stop.policy.json.`,
    };
  }
  if (used >= policy.maxAttempts || (sentBack && !counted)) {
    return {
      notice: `${failure.summary} again, and the agent has used its attempts. The work is not verified.`,
    };
  }
  return `${failure.summary}, so the work is not done (attempt ${used + 1} of ${policy.maxAttempts}). Fix the cause without weakening a test. If your change is not the cause, say so in your report.\n${failure.output}`;
}
