import { spelled } from "../../core/path-spelling.ts";
import type { Analysis, Word } from "../../shell/types.ts";
import { show, solePart } from "../../shell/word.ts";
import { isRiskyVariable } from "./environment.ts";

/** Whether output sent to this path reaches no file. */
export function isDiscarded(path: Word): boolean {
  if (path.known)
    return ["/dev/null", "/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"].includes(spelled(path.text));
  return solePart(path)?.kind === "pipe";
}

/** The same, for a program that takes `-` for standard output. */
export function isPrinted(path: Word): boolean {
  return isDiscarded(path) || (path.known && path.text === "-");
}

/**
 * Why the shell itself, whatever the programs do, could change something: a part that cannot be seen
 * through, a redirect to a file, or a variable that changes what programs do.
 */
export function whyShellWrites(
  { problems, redirects, assignments }: Analysis,
  runsProjectCode = false,
): string | undefined {
  if (problems[0]) return problems[0].message;
  for (const { mode, path } of redirects) {
    if (mode !== "read" && !isDiscarded(path))
      return `the redirect to ${show([path])} writes a file; let the output print, pipe it on, or send it to /dev/null`;
    if (/^\/dev\/(tcp|udp)/.test(path.text)) return `${show([path])} opens a network connection`;
  }
  const risky = assignments.find((assignment) => isRiskyVariable(assignment, runsProjectCode));
  return (
    risky &&
    `setting ${show(risky.name)} can make a program write or run another; leave it out, or use another name`
  );
}
