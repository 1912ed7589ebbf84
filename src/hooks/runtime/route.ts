import { homedir } from "node:os";
import { resolve } from "node:path";
import { agentAttachments, sessionAttachments, siteOf, type WiringScope } from "../../client/attached.ts";
import { answersEvent } from "../../client/attachments.ts";
import { isStartCheck } from "../../client/start-check.ts";
import { callerOf, gateReply } from "./gate.ts";

/** Finds the hooks that hold the caller, and loads what runs them only if there are any. */
export function route(source: string, scope: WiringScope, folder: string): void {
  const payload = { hook_event_name: "PreToolUse", ...JSON.parse(source) };
  const start = resolve(process.env.CLAUDE_PROJECT_DIR || ".");
  const site = siteOf(scope, resolve(folder), start, homedir());
  const agent = callerOf(payload);
  const own = agent === undefined ? [] : agentAttachments(site, agent);
  if (payload.hook_event_name === "PreSkillShellCommand" && agent && isStartCheck(payload.command_name)) {
    const project = scope === "project" ? start : undefined;
    import("./answer-start.ts").then(({ answerStart }) => answerStart(site, agent, own, project));
    return;
  }
  // `create-agent test` sets `only_hook` to hear one hook's answer. A tool call cannot.
  const attachments = [...own, ...sessionAttachments(site)].filter(
    (each) => answersEvent(each, payload.hook_event_name) && each.hook === (payload.only_hook ?? each.hook),
  );
  const reply = gateReply(payload, site, agent, own);
  if (!reply && attachments.length === 0) return;
  import("./run-attached.ts").then(({ runAttached }) =>
    runAttached({ source, agent, attachments, own, reply }),
  );
}
