import { permissionRules } from "../../client/settings.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { blocks, hooksIn, mayBlock } from "../../inspect/guards.ts";
import type { Repo } from "../../inspect/repo.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import type { Rule, Severity } from "../rule.ts";
import { testsOf } from "../trial-calls.ts";

/** A tool, the one that does the same job, and how grave the gap is. */
const SIBLINGS: [guarded: string, missed: string, severity: Severity][] = [
  ["Bash", "PowerShell", "warning"],
  ["Write", "Edit", "info"],
  ["Edit", "Write", "info"],
  ["Edit", "NotebookEdit", "info"],
];

/** Far above real use, and keeps the comparison of hooks in pairs quick. */
const MAX_NEIGHBOURS = 200;

function canUse(tool: string, { agent }: CheckedHook, { settings }: Repo): boolean {
  if (settings.some((file) => permissionRules(file, "deny").includes(tool))) return false;
  if (!agent) return true;
  return (
    !agent.fields.disallowedTools?.includes(tool) &&
    (agent.grant.all || Boolean(agent.fields.tools?.includes(tool)))
  );
}

const asksForTool = ({ programs }: CheckedHook, tool: string) =>
  programs.some((program) => testsOf(program, "tool_name").flatMap(samplesFor).includes(tool));

export const matcherMissesTool: Rule = {
  name: "matcher-misses-tool",
  severity: "warning",
  summary: "A guard that covers one tool, and not another that does the same.",
  *hook(hook, repo) {
    if (hook.event !== "PreToolUse" || !blocks(hook)) return;
    const guards = [
      ...hooksIn(repo).slice(0, MAX_NEIGHBOURS),
      ...(hook.origin.skill ? repo.hooks.filter(({ origin }) => origin.file === hook.origin.file) : []),
      ...(hook.agent ? hooksIn(repo, hook.agent).slice(0, MAX_NEIGHBOURS) : []),
    ];
    for (const [guarded, missed, severity] of SIBLINGS) {
      if (!hook.tools.includes(guarded) || !canUse(missed, hook, repo)) continue;
      if (hook.tools.includes(missed)) {
        const isLeftOut = hook.programs.every(({ words }) => !words.includes(missed));
        if (guarded === "Bash" && hook.matcher?.includes(missed) && isLeftOut && asksForTool(hook, guarded))
          yield {
            ...hook.place("matcher"),
            severity: "info",
            message: `This guard's matcher covers ${missed}, but its script tests \`tool_name\` only for ${guarded}.`,
            fix: `Let the script judge ${missed} calls too.`,
          };
        continue;
      }
      const coversGap = (other: CheckedHook) =>
        other.event === hook.event &&
        other.tools.includes(missed) &&
        mayBlock(other) &&
        (other.command === hook.command || !other.tools.includes(guarded));
      if (guards.some(coversGap)) continue;
      yield {
        ...hook.place("matcher"),
        severity,
        message: `This guard's matcher covers ${guarded} but not ${missed}, so the same ${guarded === "Bash" ? "command" : "change"} goes unchecked through the ${missed} tool wherever that is on.`,
        fix: `Match \`${hook.matcher}|${missed}\`${missed === "NotebookEdit" ? " and read `notebook_path`" : ""}${asksForTool(hook, guarded) ? `, and let ${missed} pass the script's own test of \`tool_name\`` : ""}, or add ${missed} to \`permissions.deny\`.`,
      };
    }
  },
};
