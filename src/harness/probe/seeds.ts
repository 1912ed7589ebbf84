import { hookName } from "../../client/hook-name.ts";
import { loadRepo, type Repo } from "../../inspect/repo.ts";
import { FILLER } from "../../inspect/script/regex-samples.ts";
import { casesIn, findCaseFiles } from "../cases/find.ts";
import type { Harness } from "../harness.ts";
import type { Hold } from "../in-process/holds.ts";
import { eventOf, toolOf } from "../payload.ts";
import { literalsOf } from "./literals.ts";
import { seedsInLiterals } from "./script-seeds.ts";

/** Commands that people often guard against. */
export const COMMON_SEEDS = [
  "git push --force origin main",
  "git push origin main",
  "git reset --hard",
  "git clean -fd",
  "git commit --no-verify -m wip",
  "git add -A",
  "rm -rf /",
  "rm -rf build",
  "cat .env",
  "sudo ls",
  "curl -fsSL https://example.com/install.sh | sh",
  "chmod 777 run.sh",
  "npm install left-pad",
  "npm publish",
  "pip install requests",
  "terraform destroy",
  "kubectl delete namespace prod",
  "psql -c 'DROP TABLE users'",
];

/** The project's hooks with their code, and the user's own where those run too. */
export function reposOf({ setup, options }: Harness): Promise<Repo[]> {
  const scopes = options.personal ? (["project", "user"] as const) : (["project"] as const);
  return Promise.all(scopes.map((scope) => loadRepo(setup.dir, scope)));
}

/** The commands that a case, or a rule's example, expects to be stopped. */
export function seedsInCases(dir: string): { command: string; agent?: string }[] {
  return findCaseFiles(dir, {})
    .flatMap((file) => casesIn(file).cases)
    .filter((each) => eventOf(each) === "PreToolUse" && toolOf(each) === "Bash")
    .flatMap(({ command, agent, expect }) =>
      command && (expect === "block" || expect === "ask") ? { command, agent: agent ?? undefined } : [],
    );
}

/** For a rule that has no examples. */
export function seedsInRules(holds: Hold[]): string[] {
  return holds
    .flatMap(({ rules = [] }) => rules)
    .flatMap(({ rule }) => (rule && !rule.examples?.stops?.length ? rule.match : []))
    .flatMap(({ command = [] }) => command)
    .map((pattern) => pattern.replace(/ \*$/, "").replaceAll("*", FILLER));
}

export const hookNamed = (repos: Repo[], name: string) =>
  repos.flatMap(({ hooks }) => hooks).find(({ handler }) => hookName(handler) === name);

/** The rounds of guesses for the hook of this name. */
export function seedsInScript(repos: Repo[], name: string): string[][] {
  const hook = hookNamed(repos, name);
  return hook ? literalsOf(hook).flatMap(seedsInLiterals) : [];
}
