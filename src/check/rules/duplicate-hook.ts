import { pathFrom } from "../../core/paths.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import type { Rule } from "../rule.ts";

const identity = ({ event, command, args = [] }: CheckedHook) =>
  [event, command, ...args].join(" ").replace(/\s+/g, " ").trim();

function overlap(a: CheckedHook, b: CheckedHook): boolean {
  return (
    a.handler.if === b.handler.if &&
    (a.matcher === b.matcher || a.tools.some((tool) => b.tools.includes(tool)))
  );
}

export const duplicateHook: Rule = {
  name: "duplicate-hook",
  severity: "warning",
  summary: "Two copies of a hook that cancel an option, or run twice.",
  *repo(repo) {
    const inSettings = new Map<string, CheckedHook>();
    const inAgents = new Map<string, CheckedHook>();
    for (const hook of repo.hooks) {
      if (!hook.command || hook.origin.source === "plugin" || hook.origin.skill) continue;
      const key = identity(hook);
      const earlier = inAgents.get(`${hook.origin.file} ${key}`) ?? inSettings.get(key);
      if (hook.agent) inAgents.set(`${hook.origin.file} ${key}`, hook);
      else inSettings.set(key, hook);
      if (!earlier || !overlap(earlier, hook)) continue;
      const { path, line } = earlier.place();
      const other = `${pathFrom(repo.projectDir, path)}:${line}`;
      if (earlier.command !== hook.command) {
        const message = `This command differs from the one at ${other} only in spacing, so Claude Code runs both.`;
        yield { ...hook.place("command"), message, fix: "Make them identical, or remove one." };
      } else if (earlier.handler.onFailure === "block" && hook.handler.onFailure !== "block") {
        const message = `The same command is wired at ${other} with \`onFailure: "block"\`. It runs once, with this copy's options, so a failure does not block.`;
        yield {
          ...hook.place("command"),
          message,
          fix: 'Add `onFailure: "block"` here, or remove this copy.',
        };
      }
    }
  },
};
