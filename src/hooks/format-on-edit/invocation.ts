import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Checkout } from "../../core/checkout.ts";
import { IS_WINDOWS } from "../../core/platform.ts";
import { ancestors, below } from "../../core/real-paths.ts";
import { withEnding } from "../../core/windows/programs.ts";

const VENV_TOOLS = IS_WINDOWS ? "Scripts" : "bin";
const TOOL_FOLDERS = ["node_modules/.bin", `.venv/${VENV_TOOLS}`, `venv/${VENV_TOOLS}`, "vendor/bin"];

const isInstalled = ({ file }: { file: string }) => (IS_WINDOWS ? withEnding(file) : existsSync(file));

/** Without these, a formatter rewrites a file that its settings leave out, or fails on it, when it is given by name. */
const HEEDS_IGNORES = new Map([
  ["ruff", "--force-exclude"],
  ["rubocop", "--force-exclusion"],
  ["standardrb", "--force-exclusion"],
  ["isort", "--filter-files"],
  ["stylua", "--respect-ignores"],
  ["biome", "--no-errors-on-unmatched"],
  ["dprint", "--allow-no-files"],
]);

/** How to run a formatter on `path`: the copy that is installed nearest to the file, from that package's folder. */
export function invocationFor(command: string[], path: string, { root, top, main }: Checkout) {
  const [program = "", ...args] = command;
  const folders = ancestors(dirname(path)).filter((folder) => below(root, folder) !== undefined);
  const installs = folders.flatMap((folder) =>
    // A worktree has no packages of its own.
    [folder, join(main, below(top, folder) ?? "")].flatMap((twin) =>
      TOOL_FOLDERS.map((tools) => ({ folder, file: join(twin, tools, program) })),
    ),
  );
  const found = program.includes("/") ? undefined : installs.find(isInstalled);
  const namesRootFile = args.some(
    (arg) => /[./]/.test(arg) && existsSync(join(root, arg.replace(/^-.*?=/, ""))),
  );
  const cwd = found && !namesRootFile ? found.folder : root;

  const tools = command.map((word) => basename(word));
  const flags = tools.flatMap((tool) => HEEDS_IGNORES.get(tool) ?? []);
  // Prettier reads only the ignore files of the folder that it runs in. Version 2 takes the last one named.
  const ignores = [".gitignore", ".prettierignore"]
    .flatMap((name) => folders.toReversed().map((folder) => join(folder, name)))
    .filter((file) => tools.includes("prettier") && existsSync(file));
  const namesIgnores = args.some((arg) => arg.startsWith("--ignore-path"));
  if (!namesIgnores && ignores.some((file) => dirname(file) !== cwd))
    flags.push(...ignores.map((file) => `--ignore-path=${file}`));
  // The path is absolute, so no file name can pass for an option.
  return {
    argv: [found?.file ?? program, ...args, ...flags.filter((flag) => !args.includes(flag)), path],
    cwd,
  };
}
