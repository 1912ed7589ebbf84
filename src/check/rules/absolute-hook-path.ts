import { isInside, pathFrom } from "../../core/paths.ts";
import { quoted } from "../../core/wording.ts";
import type { Rule } from "../rule.ts";

const ONE_MACHINE = new RegExp(
  `(?:${[
    String.raw`(?<![\w.}")/])(?:(?:\/mnt\/[a-z]|\/[a-z])?[\\/]+(?:Users|home)[\\/]+(?!linuxbrew)|\/root\/)`,
    String.raw`(?<![^\s"'])[A-Za-z]:[\\/]+(?![\\/]|Windows|Program)`,
    String.raw`(?<=\bcd ["']?)\/(?!tmp\b|var\/(?:tmp|log)\b)`,
  ].join("|")})[^\\s"'|;&]+`,
);
const SYSTEM_PATH = /^\/(usr|bin|sbin|etc|opt\/homebrew|nix|snap|System|Applications|dev)\//;

export const absoluteHookPath: Rule = {
  name: "absolute-hook-path",
  severity: "warning",
  summary: "A shared hook that points into one person's machine.",
  *hook({ origin, command, args = [], scripts, wiring, place }, { projectDir }) {
    if ((origin.source !== "project" && origin.source !== "plugin") || wiring) return;
    const fixed = scripts.find(
      ({ written, isEntry, isOptional, path }) =>
        isEntry && !isOptional && /^["']?(\/|~\/|\$\{?HOME\b)/.test(written) && !SYSTEM_PATH.test(path),
    );
    const path = fixed?.written ?? ONE_MACHINE.exec([command, ...args].join(" "))?.[0];
    if (!path) return;
    const root = origin.source === "plugin" ? "${CLAUDE_PLUGIN_ROOT}" : "${CLAUDE_PROJECT_DIR}";
    const inRepo =
      /\.claude[\\/].*/.exec(path)?.[0].replace(/["']/g, "") ??
      (fixed && isInside(projectDir, fixed.path) ? pathFrom(projectDir, fixed.path) : "...");
    yield {
      ...place("command"),
      message: `${quoted(path)} is an absolute path on one machine, in a file that is shared. In every other checkout it is missing, and the hook fails.`,
      fix: `Keep the file in the repo, and write ${quoted(`"${root}/${inRepo}"`)}.`,
    };
  },
};
