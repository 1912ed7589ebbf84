import { readAttachments } from "../../client/attachments.ts";
import { type Checkout, findCheckout } from "../../core/checkout.ts";
import { causeOf } from "../../core/node-version.ts";
import { Refusal } from "../../core/refusal.ts";
import { remembered, rememberedByText } from "../../core/remembered.ts";
import { withSteadyDisk } from "../../core/steady-disk.ts";
import { type Decision, type Reply, repliesOf } from "./answer.ts";
import { DEADLINE_SECONDS, withDeadline } from "./deadline.ts";
import type { PolicyFields } from "./fields.ts";
import { type Call, parseCall } from "./payload.ts";
import { type Holders, loadPolicies } from "./policy.ts";
import { respond } from "./respond.ts";
import { readStdin } from "./stdio.ts";

export type { Decision };

/** All that a hook makes of a call. `probe` and `replay` use a guard's in their own process. */
export interface Judge<P, D = Decision | Promise<Decision>> {
  /** Its synchronous part runs under the deadline; what it awaits needs a limit of its own. */
  decide(call: Call, policy: P, checkout: Checkout): D;
  /** Loads the check for a tool that it is not for: why a call could change the guards. */
  loosening?(): Promise<(call: Call, checkout: Checkout) => string | undefined>;
}

export interface HookDefinition<P> extends Judge<P> {
  name: string;
  /** Where its entry and its policy file are. */
  folder: string;
  policy: PolicyFields<P>;
  /** The event that it is for. PreToolUse unless given. */
  event?: string;
}

export interface Hook<P> extends HookDefinition<P> {
  /** Decides by each policy that holds the caller. Whatever goes wrong, the call is blocked. */
  judge(call: Call, holders: Holders): Promise<Reply[]>;
  /** Keeps a call to any other tool off the guards' files. */
  watch(call: Call): Promise<Reply[]>;
}

const checkoutsOf = remembered((call: Call) => rememberedByText((folder) => findCheckout(call, folder)));
/** Found once for all the hooks in one folder. */
export const checkoutOf = (call: Call, folder: string) => checkoutsOf(call)(folder);

const judging = <T>(work: () => T) => withSteadyDisk(() => withDeadline(DEADLINE_SECONDS, work));

const eventOf = (hook: { event?: string }, call?: Call) => call?.event ?? hook.event ?? "PreToolUse";

function failure(
  hook: { name: string; event?: string },
  error: unknown,
  call?: Call,
  file?: string,
): Reply[] {
  const reason =
    error instanceof Refusal ? `${error.message}.` : `could not check this call (${causeOf(error)}).`;
  // An agent that was sent back once for a fault of the hook's would be sent back for ever.
  const wasSentBack = hook.event === "Stop" && call?.payload.stop_hook_active;
  return repliesOf(hook.name, eventOf(hook, call), wasSentBack ? { notice: reason } : reason, file);
}

export function defineHook<P>(hook: HookDefinition<P>): Hook<P> {
  async function judge(call: Call, holders: Holders): Promise<Reply[]> {
    const replies: Reply[] = [];
    let decidingFile: string | undefined;
    try {
      for (const { policy, file } of loadPolicies(hook, call.agent, holders)) {
        decidingFile = file;
        const decision = await judging(() => hook.decide(call, policy, checkoutOf(call, hook.folder)));
        replies.push(...repliesOf(hook.name, eventOf(hook, call), decision, file));
      }
      return replies;
    } catch (error) {
      return [...replies, ...failure(hook, error, call, decidingFile)];
    }
  }
  async function watch(call: Call): Promise<Reply[]> {
    try {
      const whyLoosens = await hook.loosening?.();
      const why = judging(() => whyLoosens?.(call, checkoutOf(call, hook.folder)));
      return repliesOf(hook.name, eventOf(hook, call), why);
    } catch (error) {
      return failure(hook, error, call);
    }
  }
  return { ...hook, judge, watch };
}

/** The whole life of a hook that is run by itself, and not by the dispatcher. */
export function runHook<P>(hook: Hook<P>): void {
  let call: Call | undefined;
  // Leaving at once spares tearing down the heap.
  const answer = (replies: Reply[]) => process.exit(respond(eventOf(hook, call), replies));
  const fail = (error: unknown) => answer(failure(hook, error, call));
  const attached = (agent?: string) =>
    readAttachments(hook.folder, agent).find((one) => one.hook === hook.name);
  // Stays if a decision never settles.
  process.exitCode = 2;
  process.prependListener("uncaughtException", (error) => {
    try {
      fail(error);
    } catch {
      // Our own modules are broken. The entry's handler comes next, and needs none.
    }
  });
  readStdin()
    .then((source) => {
      call = parseCall(source);
      return hook.judge(call, {
        session: Boolean(attached()),
        own: call.agent ? attached(call.agent) : undefined,
      });
    })
    .then(answer, fail);
}
