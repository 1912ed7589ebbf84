import { existsSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { isStartCheck } from "../client/start-check.ts";
import { pathFrom } from "../core/paths.ts";
import type { Scope } from "../core/scope.ts";
import { loadRepo, type Repo } from "../inspect/repo.ts";
import { BASELINE_FILE } from "./baseline-file.ts";
import { FILE_RULES } from "./file-rules.ts";
import { folderIgnores, ignoreTest } from "./ignores.ts";
import { type KitVerdict, kitVerdict } from "./kit-verdict.ts";
import { projectsBelow } from "./projects.ts";
import type { Finding, Problem, Repair, Rule } from "./rule.ts";

export interface CheckOptions {
  /** The project's real, absolute path. */
  dir: string;
  scope?: Scope;
  /** Whether the `.claude/` folders below the project's own are checked too. Default true. */
  nested?: boolean;
  /** Lists the findings as `baselines`, in place of reading the baselines that are there. */
  newBaseline?: boolean;
}

export interface CheckResult {
  /** By file, then line. */
  findings: Finding[];
  repairs: (Repair & { path: string })[];
  /** How much was read. */
  checked: { agents: number; hooks: number; skills: number };
  kit?: KitVerdict;
  /** The findings that a baseline accepts. They are not in `findings`. */
  accepted: Finding[];
  /** With `newBaseline`, the entries for each `.claude` folder. */
  baselines: [claudeDir: string, entries: string[]][];
}

async function problemsOf(rule: Rule, repo: Repo): Promise<Problem[]> {
  const { agent: ofAgent, concerns } = rule;
  const agents = !ofAgent ? [] : concerns ? repo.agents.filter(concerns) : repo.agents;
  const problems = agents.flatMap((agent) => [...(ofAgent?.(agent, repo) ?? [])]);
  const ofHooks = rule.hook ? repo.hooks.flatMap((hook) => [...(rule.hook?.(hook, repo) ?? [])]) : [];
  return [...problems, ...ofHooks, ...((await rule.repo?.(repo)) ?? [])];
}

function byPlace(a: Finding, b: Finding): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}

/** `place` gives a finding as it is reported, or nothing if it is turned off from above. */
async function checkProject(
  { dir, scope = "project", newBaseline }: CheckOptions,
  place: (finding: Finding) => Finding | undefined = (finding) => finding,
): Promise<CheckResult> {
  const repo = await loadRepo(dir, scope);
  const isIgnored = ignoreTest(repo);
  const checked = {
    agents: repo.agents.length + repo.skipped.length,
    hooks: repo.hooks.length,
    skills: repo.skills.filter(({ name }) => !isStartCheck(name)).length,
  };
  const entries: string[] = [];
  const result: CheckResult = {
    findings: [],
    repairs: [],
    checked,
    kit: await kitVerdict(repo),
    accepted: [],
    baselines: [[repo.claudeDir, entries]],
  };
  const baseline =
    newBaseline || existsSync(join(repo.claudeDir, BASELINE_FILE))
      ? await import("./baseline.ts")
      : undefined;
  const entryOf = baseline?.entryMaker();
  const accepts = newBaseline ? undefined : baseline?.readBaseline(repo.claudeDir);
  const prefix = dir + sep;
  const hookRules = repo.hooks.length > 0 ? (await import("./hook-rules.ts")).HOOK_RULES : [];
  for (const rule of [...FILE_RULES, ...hookRules]) {
    // Hooks that share a script would each report the same fault in it.
    const seen = new Set<string>();
    for (const problem of await problemsOf(rule, repo)) {
      const { path, line, severity = rule.severity, message, fix, repair } = problem;
      const file = path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(sep, "/") : path;
      const finding = {
        rule: rule.name,
        severity,
        file,
        line,
        message: `${message} ${fix}`,
        fixable: Boolean(repair),
      };
      const identity = rule.hook && `${file}:${line}:${problem.entry}:${message}`;
      const placed = !(identity && seen.has(identity)) && !isIgnored(finding, path) && place(finding);
      if (!placed) continue;
      if (identity) seen.add(identity);
      const forms = (severity !== "info" && entryOf?.(finding, problem)) || [];
      entries.push(...forms.slice(0, 1));
      (forms.some((entry) => newBaseline || accepts?.(entry)) ? result.accepted : result.findings).push(
        placed,
      );
      if (repair) result.repairs.push({ path, ...repair });
    }
  }
  return result;
}

function joined(results: CheckResult[]): CheckResult {
  const sum = <Item>(items: Item[], count: (item: Item) => number) =>
    items.reduce((total, item) => total + count(item), 0);
  const kits = results.flatMap(({ kit }) => kit ?? []);
  return {
    findings: results.flatMap(({ findings }) => findings).sort(byPlace),
    accepted: results.flatMap(({ accepted }) => accepted).sort(byPlace),
    repairs: results.flatMap(({ repairs }) => repairs),
    baselines: results.flatMap(({ baselines }) => baselines),
    checked: {
      agents: sum(results, ({ checked }) => checked.agents),
      hooks: sum(results, ({ checked }) => checked.hooks),
      skills: sum(results, ({ checked }) => checked.skills),
    },
    kit: kits[0] && {
      verified: kits.every(({ verified }) => verified),
      files: sum(kits, ({ files }) => files),
      reformatted: sum(kits, ({ reformatted }) => reformatted),
    },
  };
}

/** Finds what will not load, fire or hold. It reads files, and executes and writes nothing. */
export async function check(options: CheckOptions): Promise<CheckResult> {
  const { dir, scope = "project", nested = true } = options;
  const own = await checkProject(options);
  const below = nested && scope === "project" ? await projectsBelow(dir) : [];
  if (below.length === 0) return joined([own]);
  const ignores = folderIgnores(join(dir, ".claude"));
  // A plugin's folder may be a project too.
  const identity = ({ rule, file, line, message }: Finding) => `${rule}:${file}:${line}:${message}`;
  const reported = new Set([...own.findings, ...own.accepted].map(identity));
  const results = [own];
  for (const project of below) {
    const folder = pathFrom(dir, project);
    if (ignores.skips(`${folder}/.claude`)) continue;
    const fromRoot = (finding: Finding) => {
      const moved = isAbsolute(finding.file) ? finding : { ...finding, file: `${folder}/${finding.file}` };
      return ignores.covers(moved) || reported.has(identity(moved)) ? undefined : moved;
    };
    results.push(await checkProject({ ...options, dir: project }, fromRoot));
  }
  return joined(results);
}
