import { join, relative, resolve } from "node:path";
import type { WiredHook } from "../client/hook-config.ts";
import { hookName, isNamed } from "../client/hook-name.ts";
import { findAgent } from "../client/load.ts";
import { TEXT } from "../client/shapes.ts";
import { inputFault } from "../client/tool-inputs.ts";
import { combine, type Decision } from "../client/verdict.ts";
import { wiringOf } from "../client/wiring.ts";
import { UserError } from "../core/errors.ts";
import { kindOf, shownPath, staysInside } from "../core/paths.ts";
import { remembered } from "../core/remembered.ts";
import { agentFault, missingToolNote } from "./caller.ts";
import { sessionEnvironment } from "./environment.ts";
import type { Harness } from "./harness.ts";
import { giveHistory } from "./history.ts";
import { buildPayload, eventOf, subjectOf } from "./payload.ts";
import { removeScratch } from "./process/scratch-folder.ts";
import { linkTarget } from "./project-copy.ts";
import { runHook, type Surroundings } from "./run-hook.ts";
import { needsTrust, type Selection, selectHooks } from "./select-hooks.ts";
import { skillHooks } from "./skill-hooks.ts";
import { whyNotStarting } from "./start-check.ts";
import type { Call, CallResult, HookReport } from "./types.ts";
import { layOver } from "./workspace.ts";

/** Finding a hook's line parses its file, so it is done once. */
const lineOf = remembered((hook: WiredHook) => hook.line());

async function report(
  { hook, payload, why, twins }: Selection,
  dir: string,
  around: Surroundings,
): Promise<HookReport> {
  const label = {
    name: hookName(hook.handler),
    wiredAt: `${shownPath(dir, hook.origin.file ?? dir)}:${lineOf(hook)}`,
    generated: wiringOf(hook.handler) !== undefined,
  };
  if (why) return { ...label, status: "not-fired", why, warnings: [] };
  if (hook.handler.type !== "command") {
    return { ...label, status: "skipped", why: "only command hooks can run offline", warnings: [] };
  }
  // Each of the dispatcher's hooks is heard by itself, so that it answers under its own name.
  const sent = hook.attachment ? { only_hook: hook.attachment.hook, ...payload } : payload;
  const result = await runHook(hook.handler, hook.origin, sent, around);
  // Our copy in settings.local.json is in no other clone.
  const shared = [hook, ...twins].filter(
    ({ attachment, origin }) => !attachment || origin.source !== "local",
  );
  return { ...label, ...result, needsTrust: shared.every(needsTrust) };
}

/** The tool checks a changed input again, and refuses the call if it does not fit. */
function checkUpdatedInput(decision: Decision, tool: unknown): Decision {
  const fault =
    decision.updatedInput && decision.outcome !== "defer" && inputFault(String(tool), decision.updatedInput);
  if (!fault) return decision;
  return { ...decision, outcome: "block", reason: `updatedInput replaces the whole input, and ${fault}` };
}

async function dispatchIn(projectDir: string, harness: Harness, call: Call): Promise<CallResult> {
  const { setup, options, runner } = harness;
  const event = eventOf(call);
  const ownCwd = resolve(projectDir, call.cwd ?? ".");
  const payload = buildPayload(call, ownCwd, harness.transcript);
  const cwd = TEXT.fits(payload.cwd) && kindOf(payload.cwd) === "folder" ? payload.cwd : ownCwd;
  const caller = TEXT.fits(payload.agent_type) ? payload.agent_type : undefined;
  const agent = caller ? findAgent(setup, caller) : undefined;
  // A script under test stands in for whichever hook its cases name.
  const only = options.script ? undefined : call.hook;
  const all = [...harness.hooks, ...(await skillHooks(harness, call.skill))];
  const wired = only ? all.filter((hook) => isNamed(hookName(hook.handler), only)) : all;
  // A misspelt name must not let every case that expects a pass succeed.
  if (only && wired.length === 0)
    throw new UserError("no-such-hook", `no hook named ${only} is wired`, "Wire it, or correct the name.");
  const trusted = call.trusted ?? true;
  const selections = await selectHooks(setup, wired, {
    event,
    payload,
    agent,
    trusted,
    projectDir,
    cwd,
  });
  const env = { ...harness.env, ...sessionEnvironment(projectDir, cwd, payload), ...call.env };
  const notStarting = agent && (await whyNotStarting(harness, agent, trusted));
  const finished: HookReport[] = [];
  const hooks = await Promise.all(
    selections.map(async (selection) => {
      const hook = await report(selection, setup.dir, { runner, event, cwd, env, timeout: options.timeout });
      finished.push(hook);
      return hook;
    }),
  );
  const verdicts = finished.map((hook) => ({ ...hook, outcome: hook.outcome ?? "pass" }));
  const note = caller && missingToolNote(setup, caller, String(payload.tool_name));
  return {
    ...checkUpdatedInput(combine(event, verdicts), payload.tool_name),
    ...(notStarting && { outcome: "block", reason: notStarting }),
    event,
    hooks,
    payload,
    agentFault: caller && (agentFault(setup, caller, options.personal ?? false) ?? notStarting),
    notes: note ? [note] : [],
  };
}

/** Sends one call to the hooks as the client would, and judges their answers. The call itself is never made. */
export async function dispatch(harness: Harness, call: Call): Promise<CallResult> {
  const { dir } = harness.setup;
  const { files, cwd = "." } = call;
  const hasHistory = call.branch !== undefined || call.committed !== undefined;
  if (!files && !hasHistory && kindOf(join(dir, cwd)) === "folder") return dispatchIn(dir, harness, call);
  const [field, named] = subjectOf(call) ?? [];
  const path = named && relative(dir, resolve(dir, cwd, named));
  const subject = path && !named.startsWith("~") && staysInside(path) ? path : undefined;
  const folder = harness.runner.makeFolder();
  try {
    layOver(folder, linkTarget(harness, eventOf(call)), {
      isRepo: !hasHistory && Boolean(kindOf(join(dir, ".git"))),
      files: { ...call.committed, ...files },
      cwd,
      subject,
    });
    if (hasHistory) await giveHistory(folder, call);
    const input = field && subject ? { ...call.input, [field]: join(folder, subject) } : call.input;
    return await dispatchIn(folder, harness, { ...call, input });
  } finally {
    removeScratch(folder);
  }
}
