import { agentAttachments, type WiringScope } from "../../client/attached.ts";
import { isStartCheck } from "../../client/start-check.ts";
import { callerOf } from "./gate.ts";
import { ownSite, startFolder, workFor } from "./work.ts";

/** Finds the hooks that hold the caller, and loads what runs them only if there are any. */
export function route(source: string, scope: WiringScope, folder: string): void {
  const payload = { hook_event_name: "PreToolUse", ...JSON.parse(source) };
  const site = ownSite(scope, folder);
  const starting = payload.hook_event_name === "PreSkillShellCommand" && callerOf(payload);
  if (starting && isStartCheck(payload.command_name)) {
    const [own, project] = [
      agentAttachments(site, starting),
      scope === "project" ? startFolder() : undefined,
    ];
    import("./answer-start.ts").then(({ answerStart }) => answerStart(site, starting, own, project));
    return;
  }
  const work = workFor(payload, site, source);
  if (work.reply || work.attachments.length > 0)
    import("./run-attached.ts").then(({ runAttached }) => runAttached([work]));
}
