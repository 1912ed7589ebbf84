import { join } from "node:path";
import type { Attachment } from "../../client/attachments.ts";
import { mayStopCall } from "../../client/guards.ts";
import type { WiredHook } from "../../client/hook-config.ts";
import { findAgent, type Setup } from "../../client/load.ts";
import { wiringOf } from "../../client/wiring.ts";
import { errorMessage } from "../../core/errors.ts";
import { claudeDirOf } from "../../core/scope.ts";
import { type RuleFile, readRules } from "../../hooks/house-rules/read.ts";
import { kitHook } from "../../hooks/kit.ts";
import { type Holders, loadPolicies } from "../../hooks/runtime/policy.ts";
import type { Policy } from "../../hooks/shared/kit-hook.ts";
import { RULES_HOOK } from "../../hooks/shared/rules-folder.ts";
import { runsKit } from "../kit-hooks.ts";
import { buildPayload } from "../payload.ts";
import { type Selection, selectHooks } from "../select-hooks.ts";

/** One of the kit's guards with one policy, or with the house rules. */
export interface Hold {
  hook: string;
  /** The hooks folder. */
  folder: string;
  /** Set where the policy is this agent's own. */
  agent?: string;
  policy?: Policy;
  file?: string;
  rules?: RuleFile[];
  /** Set where it is not for this tool, and only keeps the call off the guards' files. */
  onlyWatches?: boolean;
  /** Why its policy cannot be used, for which it blocks every call. */
  fault?: string;
}

/** Whether the hook can stop a call before it runs. */
export const isGuard = (hook: WiredHook) => hook.event === "PreToolUse" && mayStopCall(hook);

function holdsOfHook({ hook, twins, watcher }: Selection, agent: string | undefined, dir: string): Hold[] {
  const name = wiringOf(hook.handler)?.hook ?? "";
  const { pluginRoot, source } = hook.origin;
  const claudeDir = pluginRoot ?? claudeDirOf(dir, source === "user" ? "user" : "project");
  const folder = hook.attachment?.folder ?? join(claudeDir, "hooks");
  if (name === RULES_HOOK) return [{ hook: name, folder, rules: readRules(folder) }];
  const attachments = [hook, ...twins].flatMap(({ attachment }) => attachment ?? []);
  const isWatcher = ({ file }: Attachment) => file === watcher?.file;
  const own = attachments.find((each) => each.agent !== undefined && !isWatcher(each));
  const session = attachments.some((each) => each.agent === undefined);
  if (!attachments.some(isWatcher)) return policyHolds(name, folder, agent, { own, session });
  const watch = { hook: name, folder, agent, onlyWatches: true };
  return [watch, ...(session ? policyHolds(name, folder, agent, { session }) : [])];
}

function policyHolds(name: string, folder: string, agent: string | undefined, holders: Holders): Hold[] {
  try {
    const policies = loadPolicies({ name, folder, policy: kitHook(name).fields }, agent, holders);
    return policies.map(({ policy, file }) => ({
      hook: name,
      folder,
      file,
      policy: policy as Policy,
      // Only the session's policy can exempt anyone.
      agent: "exempt" in (policy as Policy) ? undefined : agent,
    }));
  } catch (error) {
    return [{ hook: name, folder, fault: errorMessage(error) }];
  }
}

/** What the kit's guards among `hooks` hold this caller's use of a tool to. */
export async function holdsOn(setup: Setup, hooks: WiredHook[], tool: string, agent?: string) {
  const { dir } = setup;
  const selections = await selectHooks(
    setup,
    hooks.filter((hook) => isGuard(hook) && runsKit(hook)),
    {
      event: "PreToolUse",
      payload: buildPayload({ tool, agent }, dir, ""),
      agent: agent ? findAgent(setup, agent) : undefined,
      trusted: true,
      projectDir: dir,
      cwd: dir,
    },
  );
  return selections.flatMap((selection) => (selection.why ? [] : holdsOfHook(selection, agent, dir)));
}
