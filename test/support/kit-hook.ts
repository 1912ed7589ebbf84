import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { findCheckout } from "../../src/core/checkout.ts";
import { parseCall } from "../../src/hooks/runtime/payload.ts";
import { modulesOf, shippedText } from "../../src/hooks/shipped/files.ts";
import { ROOT } from "./scratch.ts";

export function link(repo, path, target) {
  mkdirSync(dirname(repo.path(path)), { recursive: true });
  symlinkSync(target, repo.path(path));
}

/** Copies a built hook's entry, and the modules that it loads, into `folder`. */
export function copyHook(name, folder) {
  for (const path of [`${name}.cjs`, ...modulesOf([`${name}.cjs`], shippedText)]) {
    cpSync(join(ROOT, "dist/hooks", path), join(folder, path));
  }
}

/** Copies a built hook into `repo` with `policy` as its default, and returns a function that runs it. */
export function installHook(repo, name, policy) {
  const script = repo.path(`.claude/hooks/${name}.cjs`);
  copyHook(name, dirname(script));
  if (policy)
    repo.write(`.claude/hooks/${name}.policy.json`, JSON.stringify({ version: 1, default: policy }));
  const run = (payload, options) =>
    execa(process.execPath, [script], {
      cwd: repo.project,
      env: repo.env,
      extendEnv: false,
      reject: false,
      input: JSON.stringify({ cwd: repo.project, ...payload }),
      ...options,
    });
  return Object.assign(run, { script });
}

/** Calls a hook's logic in this process. Gives the reason for a block, or undefined. */
export function judging(
  judge,
  repo,
  policy,
  { start = ".", hooks = ".claude/hooks", cwd = start, agent, variables } = {},
) {
  return (tool, input) => {
    try {
      const call = parseCall(
        JSON.stringify({ tool_name: tool, tool_input: input, cwd: repo.path(cwd), agent_type: agent }),
      );
      const env = { ...variables, HOME: repo.home, CLAUDE_PROJECT_DIR: repo.path(start) };
      return judge(call, policy, findCheckout(call, repo.path(hooks), env));
    } catch (error) {
      // The shipped modules have a class of their own by this name.
      if (error.constructor.name === "Refusal") return error.message;
      throw error;
    }
  };
}

/** One command a line; `⏎` stands for a line break inside one. */
export function lines(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => line.replaceAll("⏎", "\n"));
}

/** The lines of a fixture in test/fixtures/kit that `judge` gets wrong, by their `## block` or `## pass`. */
export function misjudgedIn(tool, name, judge) {
  const text = readFileSync(join(ROOT, "test/fixtures/kit", name), "utf8");
  const [blocked, passed] = text
    .split(/^## \w+$/m)
    .slice(1)
    .map(lines);
  const blocks = (command) => judge(tool, { command }) !== undefined;
  return [...blocked.filter((command) => !blocks(command)), ...passed.filter(blocks)];
}
