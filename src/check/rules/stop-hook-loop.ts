import type { Rule } from "../rule.ts";
import type { RunningProgram } from "../script/follow.ts";

/** A script that keeps its own count, or leaves itself a marker, also ends. */
const OWN_LIMIT =
  /attempt|retr(y|ies)|max_?(blocks|runs|iter|loops|tries)|counter|marker|sentinel|already_?(ran|blocked|reminded)/i;

export const stopHookLoop: Rule = {
  name: "stop-hook-loop",
  severity: "warning",
  summary: "A Stop hook that blocks without checking `stop_hook_active`.",
  *hook({ event, programs, handler }) {
    if ((event !== "Stop" && event !== "SubagentStop") || (handler.type === "command" && handler.async))
      return;
    const code = (program: RunningProgram) =>
      program.prints.reduce((words, { text }) => words.replace(text, ""), program.words);
    if (
      programs.some((program) => /stop_?hook_?active/i.test(program.words) || OWN_LIMIT.test(code(program)))
    )
      return;
    for (const { exits, objects, place, status } of programs) {
      const exit =
        status === "lost"
          ? undefined
          : exits.find(({ code, block }) => code === 2 && block.kind !== "error-handler");
      const at =
        exit?.at ??
        objects.map(({ entries }) => entries.get("decision")).find((entry) => entry?.string === "block")?.at;
      if (at === undefined) continue;
      yield {
        ...place(at),
        message: `This ${event} hook blocks without checking \`stop_hook_active\`. A turn that cannot satisfy it loops, until Claude Code overrules the hook on its ninth run.`,
        fix: "Exit 0 when `stop_hook_active` is true in the input.",
      };
      return;
    }
  },
};
