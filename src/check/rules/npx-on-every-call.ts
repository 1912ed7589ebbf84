import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isToolEvent } from "../../client/events.ts";
import { readJsonDocument } from "../../client/json-file.ts";
import { quoted } from "../../core/wording.ts";
import { withoutPrefixes } from "../../inspect/script/shell/command.ts";
import { wordsOf } from "../../inspect/script/values.ts";
import type { Rule } from "../rule.ts";

const RUNNER =
  /^(?:(?:env|exec|xargs(?: -\S+(?: [^-\s]{1,4})??)*|timeout \S+) )?((?:npx|bun ?x|npm exec|(?:pnpm|yarn) dlx|pnpx|uvx|uv tool run|pipx run)(?: -\S*)*) (\S+)/;

/** The programs whose package does not hold their name. */
const PACKAGE_OF = new Map([
  ["tsc", "typescript"],
  ["svelte-kit", "@sveltejs/kit"],
  ["ng", "@angular/cli"],
  ["depcruise", "dependency-cruiser"],
  ["nuxi", "nuxt"],
  ["tsgo", "@typescript/native-preview"],
  ["run-s", "npm-run-all"],
  ["run-p", "npm-run-all"],
]);

function isInstalled(name: string, projectDir: string): boolean {
  const { data } = readJsonDocument(join(projectDir, "package.json"));
  const declared = Object.keys({ ...(data.dependencies as object), ...(data.devDependencies as object) });
  const wanted = PACKAGE_OF.get(name) ?? name;
  return (
    declared.some((dependency) => dependency.includes(wanted)) ||
    existsSync(join(projectDir, "node_modules", ".bin", name))
  );
}

export const npxOnEveryCall: Rule = {
  name: "npx-on-every-call",
  severity: "warning",
  summary: "A frequent hook that asks a package registry each time.",
  *hook({ event, programs, scripts, command, args, place }, { projectDir }) {
    if (
      !isToolEvent(event) &&
      !/^(UserPromptSubmit|Stop|SubagentStop|PostToolBatch|MessageDisplay)$/.test(event)
    )
      return;
    const lines = programs.flatMap((program) =>
      program.commands.flatMap(({ argv, at }) => {
        const line = wordsOf(withoutPrefixes(argv)).join(" ");
        // One text is a line for a shell.
        const parts = argv.length === 1 ? line.split(/ *(?:&&|\|\||;) */) : [line];
        return parts.map((part) => ({ line: part, where: () => program.place(at) }));
      }),
    );
    if (args) lines.push({ line: [command, ...args].join(" "), where: () => place("command") });
    const entered = lines.flatMap(
      ({ line }) => /^cd (?:\$\{?\w+\}?\/)?(\.?\w[\w./-]*)$/.exec(line)?.[1] ?? [],
    );
    const folders = [
      ...["", ...entered.slice(0, 10)].map((folder) => join(projectDir, folder)),
      ...scripts.map(({ path }) => dirname(path)),
    ];
    for (const { line, where } of lines) {
      const [, runner, name = ""] = RUNNER.exec(line.slice(0, 300)) ?? [];
      if (!runner || / --(no-install|no|offline|prefer-offline)\b/.test(runner) || name.startsWith("$"))
        continue;
      const isFloating = /.@([a-z]+|\*)$/.test(name);
      const bare = name.replace(/(?<=.)@.*/, "");
      if (!isFloating && !runner.includes("dlx") && folders.some((folder) => isInstalled(bare, folder)))
        continue;
      const isCached = /^(uv|pipx)/.test(runner) || (!isToolEvent(event) && event !== "UserPromptSubmit");
      yield {
        ...where(),
        severity: isFloating || !isCached ? "warning" : "info",
        message: `${quoted(`${runner} ${name}`)} ${isFloating ? "asks the registry for the latest version" : "runs a package that the project does not install, so it may ask the registry"} on every ${event}. Each call waits for the network, and offline the hook fails.`,
        fix: 'Install the package in the project, and run it from there, as in `"$CLAUDE_PROJECT_DIR"/node_modules/.bin/<name>`.',
      };
    }
  },
};
