import type { WiredHook } from "../../client/hook-config.ts";
import type { CommandHandler } from "../../client/hook-handler.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import type { ClientEvent } from "./session.ts";

/** One run of a traced hook, as the client reported it. */
export interface TracedRun {
  label: string;
  callId: string;
  exitCode: number;
  /** The client found nothing wrong with its exit code and output. */
  succeeded: boolean;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** In seconds. The client's own default is ten minutes. */
export const LONGEST_HOOK = IS_WINDOWS ? 60 : 20;

// The client's events say neither which hook ran nor for which call, so each hook says it on stderr.
const ANNOUNCE = `IFS= read -r p; i=\${p##*'"tool_use_id":"'}; echo "[traced $0 \${i%%'"'*}]" >&2; o=$1; shift; printf '%s%s\\n' "$o" "\${p#?}" | "$@"`;
const ANNOUNCEMENT = /\[traced (\S+) (\S+)\]\n/;

/** How long a traced hook may take, and what goes in place of its payload's first brace. */
export function tracing(handler: CommandHandler | undefined, onlyHook: string | undefined) {
  return {
    timeout: Math.min(handler?.timeout ?? LONGEST_HOOK, LONGEST_HOOK),
    opening: onlyHook === undefined ? "{" : `{"only_hook":${JSON.stringify(onlyHook)},`,
  };
}

/**
 * The same handler, announcing each run. Handlers that were identical stay so, and still run once.
 * `onlyHook` has the dispatcher run that hook alone.
 */
export function traced(handler: CommandHandler, label: string, onlyHook?: string): CommandHandler {
  const { opening, timeout } = tracing(handler, onlyHook);
  const announce = ["-c", ANNOUNCE, label, opening];
  if (handler.args) {
    return { ...handler, timeout, command: "sh", args: [...announce, handler.command, ...handler.args] };
  }
  const words = ["sh", ...announce, "sh", "-c", handler.command];
  return { ...handler, timeout, command: words.map(shellQuote).join(" ") };
}

/** Other handlers would reach the network, a server or a model. */
export function isTraceable(hook: WiredHook): hook is WiredHook & { handler: CommandHandler } {
  return hook.handler.type === "command" && (IS_WINDOWS || hook.handler.shell !== "powershell");
}

export function tracedRuns(events: ClientEvent[]): TracedRun[] {
  return events.flatMap((event) => {
    const [, label, callId] =
      (event.subtype === "hook_response" && ANNOUNCEMENT.exec(`${event.output}`)) || [];
    if (!label || !callId) return [];
    return {
      label,
      callId,
      exitCode: Number(event.exit_code),
      succeeded: event.outcome === "success",
      timedOut: event.outcome === "cancelled",
      stdout: `${event.stdout ?? ""}`,
      stderr: `${event.stderr ?? ""}`.replace(ANNOUNCEMENT, ""),
    };
  });
}
