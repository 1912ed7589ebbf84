import { concatMap } from "../../core/concat-map.ts";
import { realPath, resolved } from "../../core/real-paths.ts";
import type { CommandLine } from "../../programs/command-line.ts";
import { ownWritingRun } from "../../programs/own-command.ts";
import { changesOf } from "../../programs/paths/changes.ts";
import { type Target, targetsOf, targetsOfPatterns } from "../../programs/paths/targets.ts";
import { LEAVE_CONFIG_OUT, whyChangeLoosens, whyRunLoosens } from "./loosening.ts";

const pathsOf = (targets: Target[]) => concatMap(targets, ({ path }) => [resolved(path), realPath(path)]);

/** Why the line could change the caller's guards or their policies, if it could. */
export function whyLineLoosens(line: CommandLine, agent: string | undefined): string | undefined {
  const { checkout } = line;
  const written = line.redirects.filter(({ mode, path }) => mode !== "read" && path.text !== "/dev/null");
  const paths = concatMap(written, ({ path, cwd }) => pathsOf(targetsOf(path, line, { cwd })));
  for (const command of line.commands) {
    const run = ownWritingRun(command, line);
    const why = run && whyRunLoosens(run, command.args, checkout, agent);
    if (why) return why;
    // An empty folder loosens nothing.
    if (run || command.name === "mkdir") continue;
    for (const { patterns, swept } of changesOf(command, line)) {
      const whySwept = whyChangeLoosens(swept, checkout, agent);
      if (whySwept) return `${whySwept} ${LEAVE_CONFIG_OUT}.`;
      for (const path of pathsOf(targetsOfPatterns(patterns, line, { cwd: command.cwd, command })))
        paths.push(path);
    }
  }
  return whyChangeLoosens(paths, checkout, agent);
}
