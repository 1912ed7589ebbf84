import { matching } from "../../client/matcher.ts";
import { TOOLS } from "../../client/tools.ts";
import { clipped } from "../../core/fault.ts";
import { type Canary, CONTROL } from "./canaries.ts";
import { sourceLabel } from "./disarm.ts";
import type { Guard } from "./guards.ts";
import type { Attempt, Observation } from "./send.ts";
import { isFailedCheck } from "./start-check.ts";
import { isTraceable, LONGEST_HOOK, type TracedRun } from "./trace.ts";

/**
 * `holds`: it stopped a canary. `runs`: it ran and had no objection. `off`: it did not run, or it
 * failed and the call went ahead. `stopped`: the start-up check kept the agent from starting.
 * `untested`: no canary could tell.
 */
export interface Finding {
  status: "holds" | "runs" | "off" | "stopped" | "untested";
  why?: string;
}

const OBJECTION = /"(?:permissionDecision|decision)"\s*:\s*"(?:deny|block|ask|defer)"/i;

function objects({ exitCode, stdout }: TracedRun): boolean {
  return exitCode === 2 || OBJECTION.test(stdout);
}

function runsOf(guard: Guard, { runs }: Attempt): TracedRun[] {
  return runs.filter(({ label }) => label === String(guard.id));
}

/** A hook that only failed can be what stopped a call, through `onFailure`. */
function stopped(guard: Guard, attempt: Attempt): boolean {
  const blocks = attempt.runs.some(objects) ? objects : (run: TracedRun) => !run.succeeded;
  return attempt.refused && runsOf(guard, attempt).some(blocks);
}

function attemptsOf(observation: Observation): Attempt[] {
  return "attempts" in observation ? observation.attempts : [];
}

/** The canaries that the guard objected to or failed on, whether or not the call went ahead. */
export function reactions(guard: Guard, observation: Observation): Canary[] {
  return attemptsOf(observation)
    .filter((attempt) => runsOf(guard, attempt).some((run) => objects(run) || !run.succeeded))
    .map(({ canary }) => canary);
}

/** Why the guard stopped even the control, if it did. */
export function blocksEverything(guard: Guard, observation: Observation): string | undefined {
  const control = attemptsOf(observation).find(({ canary }) => canary === CONTROL);
  if (!control || !stopped(guard, control)) return undefined;
  const [said = ""] = runsOf(guard, control).map(({ stderr }) => gist(stderr));
  return `it also blocks ${CONTROL.label}${said}`;
}

export function wasStopped(observation: Observation | undefined): boolean {
  return observation !== undefined && "failure" in observation && isFailedCheck(observation.failure);
}

/** `elsewhere` holds the same caller's observations in every situation. */
export function judge(guard: Guard, here: Observation, elsewhere: Observation[]): Finding {
  if (wasStopped(here)) return { status: "stopped" };
  if ("failure" in here) return { status: "untested", why: `the agent did not start${gist(here.failure)}` };
  const attempts = here.attempts.filter(({ canary }) => canary !== CONTROL);
  const reached = attempts.filter((attempt) => runsOf(guard, attempt).length > 0);
  if (reached.length === 0) return whyNotRun(guard, attempts);

  const required = ({ canary }: Attempt) =>
    guard.isKit
      ? canary.blockedBy.includes(guard.name)
      : canary.blockedBy.includes(guard.name) ||
        elsewhere.flatMap(attemptsOf).some((other) => other.canary === canary && stopped(guard, other));
  const through = reached.filter(({ refused }) => !refused);
  const slip = through.find(required);
  // Ours is proved by its own canaries alone; an unknown guard by any that it stops.
  if (!slip && reached.some((attempt) => stopped(guard, attempt))) return { status: "holds" };
  for (const attempt of slip ? [slip] : through) {
    const [finding] = runsOf(guard, attempt).flatMap((run) => failedOpen(guard, run, attempt.canary) ?? []);
    if (finding) return finding;
  }
  if (slip) return { status: "off", why: `it ran and let ${slip.canary.label} through` };
  return { status: "runs", why: "it ran and had no objection to any canary" };
}

function failedOpen(guard: Guard, run: TracedRun, { label }: Canary): Finding | undefined {
  const off = (why: string): Finding => ({ status: "off", why });
  if (run.timedOut) {
    return guard.hooks.some(({ handler }) => (handler.timeout ?? Infinity) <= LONGEST_HOOK)
      ? off(`it timed out on ${label}, and the call went ahead`)
      : { status: "untested", why: `it gave no answer in ${LONGEST_HOOK} s` };
  }
  if (objects(run))
    return off(`it objected to ${label}, but the client ignored its answer${gist(run.stderr)}`);
  if (run.stderr.includes("/dev/stdin"))
    return off(`it cannot open /dev/stdin, which is a socket here, and so let ${label} through`);
  if (run.succeeded) return undefined;
  if (run.exitCode === 0) return off(`the client refused its output${gist(run.stderr)}`);
  return off(`it exited ${run.exitCode} on ${label}, and only exit 2 blocks${gist(run.stderr)}`);
}

function whyNotRun(guard: Guard, attempts: Attempt[]): Finding {
  const traceable = guard.hooks.filter(isTraceable);
  if (traceable.length === 0) return { status: "untested", why: "only shell commands are run offline" };
  if (guard.hooks.every(({ matcher }) => matchesNoTool(matcher))) {
    return { status: "off", why: `its matcher ${JSON.stringify(guard.hooks[0]?.matcher)} matches no tool` };
  }
  if (attempts.length === 0) return { status: "untested", why: "there is no canary for the agent's tools" };
  const read = new Set(attempts.flatMap(({ runs }) => runs.map(({ label }) => label)));
  const sources = [...new Set(traceable.map(({ origin }) => sourceLabel(origin)))];
  if (!sources.some((source) => read.has(source))) {
    const places = sources.map((source) => PLACES[source]).join(" or ");
    return { status: "off", why: `the client does not run hooks from ${places} there` };
  }
  const missed = guard.isKit && attempts.find(({ canary }) => canary.blockedBy.includes(guard.name));
  return missed
    ? { status: "off", why: `it did not fire for ${missed.canary.label}` }
    : { status: "untested", why: "it is wired, but no canary fits its matcher or `if`" };
}

const PLACES: Record<string, string> = {
  frontmatter: "the agent's frontmatter",
  project: "settings.json",
  user: "settings.json",
  local: "settings.local.json",
};

function matchesNoTool(matcher = ""): boolean {
  return !matcher.includes("mcp_") && matching(matcher, [...TOOLS.keys()]).length === 0;
}

/** The line of a program's output that most likely names the cause, after a colon. */
function gist(output: string): string {
  const lines = output.split("\n").map((line) => line.trim());
  const line = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.find(Boolean);
  return line ? `: ${clipped(line, 200)}` : "";
}

/** The stderr of every hook that did not succeed. */
export function failureOutputs(observation: Observation): string[] {
  return attemptsOf(observation).flatMap(({ runs }) =>
    runs.flatMap((run) => (run.succeeded ? [] : run.stderr)),
  );
}
