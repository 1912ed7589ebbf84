import { pathToFileURL } from "node:url";
import { fs, path } from "zx";
import { row } from "./measure.ts";
import { cli, execute, type Run, repeatable, repo } from "./repos.ts";

const TEMPLATES = ["code-reviewer", "test-writer", "debugger", "db-reader", "security-auditor"];
const LIBRARY = pathToFileURL(path.resolve("dist/index.js")).href;

/** A repo to which `agents` guarded agents and `rules` house rules were added. */
function busyRepo(agents: number, rules: number): string {
  const dir = repo([["rule", "rule0", "--command", "rule0 publish *"]]);
  const names = Array.from({ length: agents }, (_, index) => `agent${index}`);
  for (const [index, name] of names.entries()) {
    const template = `templates/agents/${TEMPLATES[index % TEMPLATES.length]}.yaml`;
    fs.copySync(template, path.join(dir, `.claude/agent-templates/${name}.yaml`));
  }
  execute(cli(dir, ...names));
  for (const file of ["hooks/house-rules/rule0.json", "create-agent-lock/rule.rule0.json"]) {
    const text = fs.readFileSync(path.join(dir, ".claude", file), "utf8");
    for (let index = 1; index < rules; index++) {
      const renamed = (part: string) => part.replaceAll("rule0", `rule${index}`);
      fs.writeFileSync(path.join(dir, ".claude", renamed(file)), renamed(text));
    }
  }
  return dir;
}

const READING = [
  ["catalog"],
  ["list"],
  ["show", "agent0"],
  ["check"],
  ["stack"],
  ["update"],
  ["try", "--agent", "agent0", "--", "git", "log"],
  ["test", ".claude/hooks/readonly-shell.agent0.test.yaml", "--filter", "git diff"],
];
const WRITING = [
  ["reviewer"],
  [
    "new",
    "historian",
    "--tools",
    "Read, Bash(git log *)",
    "--description",
    "Explains code. Use before a rewrite.",
  ],
  ["edit", "agent0", "--effort", "high"],
  ["hook", "protect-secrets"],
  ["rule", "protect-branch"],
  ["chain", "fix", "agent2", "agent0"],
  ["remove", "agent0"],
  ["export", "--to", "gemini"],
];

function tryCall(cwd: string): Run {
  const script = `const { tryCall } = await import(${JSON.stringify(LIBRARY)});
    const { outcome } = await tryCall({ agent: "agent0", command: "git push" });
    process.exitCode = outcome === "block" ? 0 : 1;`;
  return { argv: [process.execPath, "--input-type=module", "-e", script], cwd };
}

/** Each command in a large repo, against one a tenth of its size. A ratio above 10 is worse than linear. */
export function* scaleRows(): Generator<string> {
  const [small, large] = [busyRepo(15, 49), busyRepo(150, 490)];
  const compared = (name: string, job: (dir: string) => Run) =>
    row(name, job(large), { against: ["a tenth", job(small)], target: 10, rounds: 1 });
  for (const args of READING) yield compared(`\`${args[0]}\``, (dir) => cli(dir, ...args));
  yield compared("the library's `tryCall`", tryCall);
  const resets = new Map([small, large].map((dir) => [dir, repeatable(cli(dir)).before]));
  for (const args of WRITING)
    yield compared(`\`${args[0]}\``, (dir) => ({ ...cli(dir, ...args), before: resets.get(dir) }));
}
