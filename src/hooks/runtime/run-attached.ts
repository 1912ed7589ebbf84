import { join } from "node:path";
import { type Attachment, isGuard } from "../../client/attachments.ts";
import { payloadSeenBy } from "../../client/matcher.ts";
import { causeOf } from "../../core/node-version.ts";
import { type Reply, shownFile } from "./answer.ts";
import { DEADLINE_SECONDS, withDeadline } from "./deadline.ts";
import { type Call, parseCall } from "./payload.ts";
import { respond } from "./respond.ts";
import type { Hook } from "./run-hook.ts";
import { standIn } from "./stand-in.ts";
import { MAX_PAYLOAD_BYTES, TOO_LARGE } from "./stdio.ts";

// For the modules that the build writes.
export { onCall } from "../../core/on-call.ts";

export interface Work {
  /** The payload. */
  source: string;
  agent: string | undefined;
  attachments: Attachment[];
  /** The agent's attachments, for any event. */
  own: Attachment[];
  /** The dispatcher's own. */
  reply: Reply | undefined;
}

/** Past the longest that any hook of ours may be set to take. */
const LAST_RESORT_SECONDS = 3660;

function failed(attachment: Attachment, why: string): Reply {
  const text = `${attachment.hook}: ${why}`;
  return isGuard(attachment) ? { outcome: "block", reason: text } : { outcome: "pass", message: text };
}

function cannotRun(attachment: Attachment, cause: unknown): Reply {
  const script = shownFile(join(attachment.folder, attachment.script));
  const [line] = causeOf(cause).split("\n");
  return failed(attachment, `cannot run ${script} (${line}). Ask the user to run create-agent update.`);
}

/** The handler set these aside to start Node quickly. The programs that hooks run need them. */
function restoreNodeVariables(): void {
  const [certificates, ...options] = process.env.NODE_KEPT?.split("|") ?? [];
  if (certificates === undefined) return;
  const kept = { NODE_KEPT: "", NODE_EXTRA_CA_CERTS: certificates, NODE_OPTIONS: options.join("|") };
  for (const [name, value] of Object.entries(kept)) {
    if (value) process.env[name] = value;
    else delete process.env[name];
  }
}

/**
 * `same` are the attachments of one script: the agent's, the session's, or both. `watcher` is the one that
 * only keeps this call off the guards' files.
 */
async function runScript(
  same: [Attachment, ...Attachment[]],
  call: Call,
  source: string,
  watcher: Attachment | undefined,
): Promise<Reply[]> {
  const [first] = same;
  const broken = same.find(({ fault }) => fault);
  if (broken)
    return [failed(broken, `cannot use ${shownFile(broken.file)}: ${broken.fault}. Ask the user to fix it.`)];
  if (Buffer.byteLength(source) > MAX_PAYLOAD_BYTES) return [failed(first, `${TOO_LARGE}.`)];
  try {
    if (first.custom) {
      const { runCustom } = await import("./run-custom.ts");
      return [
        await runCustom(first, first.custom, payloadSeenBy(first.matcher, call.payload) ?? call.payload),
      ];
    }
    const { hook } = withDeadline(DEADLINE_SECONDS, (): { hook?: Hook<object> } =>
      require(join(first.folder, first.script)),
    );
    if (!hook?.judge) return [cannotRun(first, "it exports no hook")];
    const own = same.find((each) => each.agent !== undefined && each !== watcher);
    const session = same.some(({ agent }) => agent === undefined);
    return [
      ...(watcher && same.includes(watcher) ? await hook.watch(call) : []),
      ...(own || session ? await hook.judge(call, { own, session }) : []),
    ];
  } catch (error) {
    return [cannotRun(first, error)];
  }
}

/** One for each script whose matcher fits the call. */
function runsOf({ source, agent, attachments, own }: Work) {
  const call = { ...parseCall(source), agent };
  const watcher = standIn(own, { hook_event_name: "PreToolUse", ...call.payload });
  const scripts = new Map<string, [Attachment, ...Attachment[]]>();
  for (const attachment of attachments.filter(
    (each) => each === watcher || payloadSeenBy(each.matcher, call.payload),
  )) {
    const key = join(attachment.folder, attachment.script);
    scripts.set(key, [attachment, ...(scripts.get(key) ?? [])]);
  }
  return [...scripts.values()].map((same) => ({ same, call, source, watcher }));
}

/**
 * Runs the hooks and answers for them all. It ends the process. Another tool's call may be several of ours,
 * and has an `answer` of its own, which gives the exit code.
 */
export async function runAttached(works: Work[], answer = respond): Promise<void> {
  const replies = works.flatMap(({ reply }) => reply ?? []);
  const unanswered = new Set(works.flatMap(runsOf));
  const event = [...unanswered][0]?.call.event ?? "PreToolUse";
  let cause: unknown = "it gave no answer";
  // Every way out ends here, so a hook that exits, crashes or never answers cannot let the call through.
  process.on("exit", () => {
    const failures = [...unanswered].map(({ same: [first] }) => cannotRun(first, cause));
    process.exitCode = answer(event, [...replies, ...failures]);
  });
  // Takes over from the handler's own.
  process.removeAllListeners("uncaughtException").on("uncaughtException", (error) => {
    cause = error;
    process.exit();
  });
  // Most calls are answered before the next tick, and so never pay for starting Node's timers.
  process.nextTick(() => setTimeout(() => process.exit(), LAST_RESORT_SECONDS * 1000).unref());
  restoreNodeVariables();
  await Promise.all(
    [...unanswered].map(async (run) => {
      replies.push(...(await runScript(run.same, run.call, run.source, run.watcher)));
      unanswered.delete(run);
    }),
  );
  // Leaving at once spares tearing down the heap.
  process.exit();
}
