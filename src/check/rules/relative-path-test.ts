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
    const tool = ["Write", "Edit", "Read", "NotebookEdit"].find((name) => hook.tools.includes(name));
    if (!isToolEvent(hook.event) || !tool) return;
    const field = tool === "NotebookEdit" ? "notebook_path" : "file_path";
    for (const program of hook.programs) {
      const tests = testsOf(program, field).slice(0, 40);
      if (tests.length === 0) continue;
      // A script may act only on a path together with some text in it.
      const text =
        ["content", "new_string"]
          .flatMap((name) => testsOf(program, name).slice(0, 10).flatMap(samplesFor))
          .join("\n") || "zqx";
      const call = (path: string) =>
        trialCall(hook, tool, { [field]: path, content: text, new_string: text });
      const courseOf = (path: string) => outcomeOf(program, call(path)).course;
      const found = simulating(program, () => {
        const samples = [...new Set(tests.flatMap(samplesFor))];
        const endings = [...new Set(samples.flatMap((sample) => /\.\w+$/.exec(sample) ?? []))].slice(0, 3);
        const folders = samples.filter((sample) => /^[\w-]+$/.test(sample)).slice(0, 4);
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
            const stem = sample.endsWith("/") ? `${sample}x` : isFolder ? `${sample}/x` : sample;
            // Another test may ask for an ending, or for a folder below this one.
            const fuller = [...endings.map((ending) => `x${ending}`), ...folders.map((name) => `${name}/x`)];
            const names = [
              stem,
              ...(stem.endsWith("/x") ? fuller : []).map((rest) => stem.slice(0, -1) + rest),
            ];
            const path =
              names.find((name) => courseOf(name) !== courseOf(`zqx/${posix.basename(name)}`)) ?? stem;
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
        message: `This test holds for the relative path ${quoted(found.path)}, but \`${field}\` is always absolute, so it never does.`,
        fix: "Take `$CLAUDE_PROJECT_DIR/` off the front of the path first, or match its end.",
      };
    }
  }),
};
