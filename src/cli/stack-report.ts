import type { JobCommands } from "../scaffold/stack/commands.ts";
import type { Stack } from "../scaffold/stack/detect.ts";
import { JOBS, when } from "../scaffold/stack/toolchain.ts";
import { hanging } from "./layout.ts";
import { printable } from "./output.ts";

export function stackJson({ names, jobs, problems }: Stack) {
  const perJob = (key: keyof JobCommands) => Object.fromEntries(JOBS.map((job) => [job, jobs[job][key]]));
  return {
    stack: names,
    commands: perJob("chosen"),
    // To write is a formatter's job.
    readOnly: { ...perJob("readOnly"), format: [] },
    withheld: perJob("withheld"),
    problems,
  };
}

/** Who does not get which command, why, and what they get in its place. */
function withheldNotes({ chosen, readOnly, withheld }: JobCommands): string[] {
  const others = readOnly.map(({ run }) => run).join(" and ");
  const given = others ? `get ${others} instead` : "get none; to give them one, add it to their policy";
  const harmful = chosen.find(({ harms }) => harms);
  return [
    ...[...chosen, ...withheld].flatMap(({ run, writes }) =>
      writes ? `No read-only agent gets ${run}: ${writes}.` : [],
    ),
    ...when(
      chosen.some(({ writes }) => writes),
      `Read-only agents ${given}. Agents that may write get the command above.`,
    ),
    ...when(
      harmful,
      `No hook runs ${harmful?.run} unasked, unless you set it with --test: ${harmful?.harms}.`,
    ),
  ];
}

export function stackLines(stack: Stack): string[] {
  const row = (label: string, text: string) => hanging(label.padEnd(10), text);
  const jobs = JOBS.flatMap((job) => {
    const { chosen } = stack.jobs[job];
    const texts = chosen.map(({ run, source }) => `${run} (${source})`);
    return (texts.length > 0 ? texts : ["none found"]).flatMap((text, at) => row(at === 0 ? job : "", text));
  });
  const notes = [...new Set(JOBS.flatMap((job) => withheldNotes(stack.jobs[job]))), ...stack.problems];
  return [
    ...row("stack", stack.names.join(", ") || "none recognised"),
    ...jobs,
    ...(notes.length > 0 ? ["", ...notes.map(printable)] : []),
  ];
}
