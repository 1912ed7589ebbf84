import { posix } from "node:path";
import { isToolEvent } from "../../client/events.ts";
import { quoted } from "../../core/wording.ts";
import { outcomeOf, Simulation, simulating } from "../../inspect/script/simulate.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import type { Rule } from "../rule.ts";
import { forSomeCaller, PLAIN_FILE, PROJECT, testsOf, trialCall } from "../trial-calls.ts";

export const relativePathTest: Rule = {
  name: "relative-path-test",
  severity: "warning",
  summary: "A test that only a relative path can pass, made of a `file_path`, which is absolute.",
  hook: forSomeCaller(function* (hook) {
    const tool = ["Write", "Edit", "Read"].find((name) => hook.tools.includes(name));
    if (!isToolEvent(hook.event) || !tool) return;
    const call = (file_path: string) => trialCall(hook, tool, { file_path });
    for (const program of hook.programs) {
      const tests = testsOf(program, "file_path").slice(0, 40);
      if (tests.length === 0) continue;
      const courseOf = (path: string) => outcomeOf(program, call(path)).course;
      const found = simulating(program, () => {
        for (const test of tests) {
          // A test of the file's name or ending is no test of its path.
          const plain = new Simulation(call(PLAIN_FILE));
          const sides = test.args.flatMap((side) =>
            side.kind === "literal" ? [] : [plain.value(side)].flat().map(String).join("/"),
          );
          const isOfFolder = sides.includes(posix.dirname(PLAIN_FILE));
          if (
            !isOfFolder &&
            !sides.some((side) => PLAIN_FILE.startsWith(side) || side.endsWith(PLAIN_FILE.slice(1)))
          )
            continue;
          const holdsFor = (path: string) => new Simulation(call(path)).holds(test);
          for (const sample of samplesFor(test).filter(
            (text) => /^(\.\/)?\.?\w/.test(text) && !/^(\w:|null$|__\w+__$|[A-Z_]*(ERR|FAIL)\w*$)/.test(text),
          )) {
            const isFolder = isOfFolder || (!sample.includes(".") && holdsFor(`${sample}/x`));
            const path = sample.endsWith("/") ? `${sample}x` : isFolder ? `${sample}/x` : sample;
            const absolute = `${PROJECT}/${path.replace(/^\.\//, "")}`;
            if (holdsFor(path) !== true || holdsFor(absolute) !== false) continue;
            // Another test may catch the absolute path: then it fares unlike a file that the script does not know.
            const unknownFile = courseOf(`${PROJECT}/zqx/zqx${/(?<=\w)\.\w+$/.exec(path)?.[0] ?? ""}`);
            if (courseOf(absolute) === unknownFile && courseOf(path) !== unknownFile)
              return { at: test.at, path };
          }
        }
        return undefined;
      });
      if (!found) continue;
      yield {
        ...program.place(found.at),
        message: `This test holds for the relative path ${quoted(found.path)}, but \`file_path\` is always absolute, so it never does.`,
        fix: "Take `$CLAUDE_PROJECT_DIR/` off the front of the path first, or match its end.",
      };
    }
  }),
};
