import type { AgentFile } from "../client/agent.ts";
import type { Place } from "../core/fault.ts";
import type { CheckedHook } from "../inspect/checked-hook.ts";
import type { Repo } from "../inspect/repo.ts";

export type Severity = "error" | "warning" | "info";

/** A change that cannot alter what the author meant. */
export interface Repair {
  /** The file to change, if it is not the one that the problem is in. */
  path?: string;
  /** Gives the new text. Other repairs may have been made first, but none adds or removes a line. */
  edit?(text: string): string;
  executable?: boolean;
}

export interface Problem extends Place {
  /** If it differs from the rule's. */
  severity?: Severity;
  /** What is at fault, why, and what will happen. */
  message: string;
  fix: string;
  repair?: Repair;
}

/** A problem, before it is placed. */
export type Flaw = Pick<Problem, "message" | "fix" | "severity">;

/** A rule has one or more of the three functions. It reads, and never runs, writes or prints. */
export interface Rule {
  name: string;
  /** The gravest that it reports. */
  severity: Severity;
  summary: string;
  /** Narrows the agents that `agent` is called for. Asking this costs far less than starting a generator. */
  concerns?(agent: AgentFile): boolean;
  /** Called for each agent that loads. */
  agent?(agent: AgentFile, repo: Repo): Iterable<Problem>;
  /** Called for each hook handler, in settings and frontmatter alike. */
  hook?(hook: CheckedHook, repo: Repo): Iterable<Problem>;
  /** Called once. */
  repo?(repo: Repo): Iterable<Problem> | Promise<Problem[]>;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** Relative to the project, for a file in it. */
  file: string;
  line: number;
  /** The cause, what will happen, and the fix. */
  message: string;
  /** Whether `--fix` repairs it. */
  fixable: boolean;
}
