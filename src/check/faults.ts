import type { Fault, Place } from "../core/fault.ts";
import { remembered } from "../core/remembered.ts";
import type { Repo } from "../inspect/repo.ts";

/** Something that the client's model found, with what it costs the user. */
export interface PlacedFault extends Place {
  fault: Fault;
  /** The cause and what will happen. */
  message: string;
}

const KEY_FIRST = /^(hooks|permissions|[a-z]+[A-Z.[]|\w+ must)/;

function placed(path: string, fault: Fault, outcome: string): PlacedFault {
  const cause = KEY_FIRST.test(fault.message)
    ? fault.message
    : fault.message.replace(/^./, (c) => c.toUpperCase());
  return { path, line: fault.line, fault, message: `${cause.replace(/\.$/, "")}. ${outcome}` };
}

export const hasIgnored = ({ ignored }: { ignored: Fault[] }) => ignored.length > 0;

/** Many rules ask, and few files have any. */
const faultyFiles = remembered(({ agents, settings }: Repo) => [...agents, ...settings].filter(hasIgnored));

/** The loader's faults that have one of these codes, in agents, skills and settings alike. */
export function* faultsOf(repo: Repo, ...codes: string[]): Generator<PlacedFault> {
  const { skipped, settings, skills } = repo;
  const wanted = ({ code }: Fault) => codes.includes(code);
  for (const { file, reason } of skipped) {
    if (!wanted(reason)) continue;
    const isManifest = file.endsWith(".json");
    yield placed(
      file,
      reason,
      `Claude Code ${isManifest ? "does not load the plugin" : "skips this agent without a message"}.`,
    );
  }
  for (const { file, ignored } of faultyFiles(repo)) {
    for (const fault of ignored) if (wanted(fault)) yield placed(file, fault, "Claude Code ignores it.");
  }
  for (const { file, faults, kind } of skills) {
    for (const fault of faults.filter(wanted)) {
      const outcome = fault.fatal ? `loads the ${kind} with none of its hooks` : "ignores it";
      yield placed(file, fault, `Claude Code ${outcome}.`);
    }
  }
  for (const { file, dropped } of settings) {
    for (const fault of dropped.filter(wanted)) {
      yield placed(
        file,
        fault,
        "Claude Code drops the whole file, with every hook and permission rule in it.",
      );
    }
  }
}
