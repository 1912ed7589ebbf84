import { pathFrom } from "../../core/paths.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { quoted } from "../../core/wording.ts";
import { guardsNothing } from "../../inspect/guards.ts";
import { replaceValue } from "../repairs.ts";
import type { Rule } from "../rule.ts";

export const relativeHookPath: Rule = {
  name: "relative-hook-path",
  severity: "warning",
  summary: "A script's path that depends on the working directory.",
  *hook(hook, { projectDir }) {
    const { scripts, programs, origin, command, args, event, matcher, place } = hook;
    // Nothing has changed folder yet.
    if (event === "SessionStart" && matcher === "startup" && origin.source !== "plugin") return;
    for (const { isRelative, isEntry, written, state, path } of scripts) {
      // A user's own hook may mean a script of whichever project is open.
      if (!isRelative || !isEntry || (origin.source === "user" && !written.includes(".claude/"))) continue;
      const root = origin.source === "plugin" ? "CLAUDE_PLUGIN_ROOT" : "CLAUDE_PROJECT_DIR";
      const rest = shellQuote(pathFrom(projectDir, path));
      const anchored = args ? `\${${root}}/${pathFrom(projectDir, path)}` : `"$${root}"/${rest}`;
      const isRepairable =
        !args &&
        // Inside `sh -c "..."`, our quotes would end the user's.
        programs[0]?.shell?.commands.some(({ words }) => words.some(({ text }) => text === written)) &&
        state === "text" &&
        !/\b(cd|pushd) /.test(command) &&
        /^(project|local)$/.test(origin.source) &&
        command.split(written).length === 2;
      yield {
        ...place("command"),
        severity: guardsNothing(hook) && origin.source !== "plugin" ? "info" : "warning",
        message: `${quoted(written)} is a relative path, and hooks run in the session's working directory. After a \`cd\` the script is not found, and the hook fails.`,
        fix: `Write ${quoted(anchored)}.`,
        repair: isRepairable
          ? replaceValue(place("command"), "command", command, command.split(written).join(anchored))
          : undefined,
      };
    }
  },
};
