import { fs, glob, path } from "zx";
import { row } from "./measure.ts";
import { cli, repo } from "./repos.ts";

const CLIENT = path.resolve("test/node_modules/.bin/claude");

/** Frontmatter in the forms that people write, over a prompt of the usual 6 KB. */
const SAMPLES = [
  "description: Reviews one area of the code. Use after it changes.\ntools: Read, Grep, Glob\nmodel: sonnet",
  'description: "Plans work: steps, risks and checks. Use before a large change."\ntools: [Read, Grep]\ncolor: blue',
  "description: |\n  Writes release notes.\n  Use before a release.\ntools:\n  - Read\n  - Edit\nmaxTurns: 12",
  "description: >-\n  Finds slow queries and says why.\n  Use when a page is slow.\nmodel: opus # worth it",
].map(
  (fields) =>
    `---\nname: sample\n${fields}\n---\n\n${"- Check one more thing, and report it with its file and line.\n".repeat(100)}`,
);

function repoOf(count: number, samples: string[]): string {
  const dir = repo();
  for (let index = 0; index < count; index++) {
    const text = samples[index % samples.length]?.replace(/^name:.*/m, `name: agent-${index}`);
    fs.outputFileSync(path.join(dir, `.claude/agents/agent-${index}.md`), text ?? "");
  }
  return dir;
}

/** One agent and 50 hooks, made of the tests' scripts in shell, Python, JavaScript and TypeScript. */
function repoWithScripts(samples: string[]): string {
  const dir = repoOf(1, samples);
  const scripts = glob.sync("test/fixtures/correct-hooks/*").sort();
  const hooks: Record<string, object[]> = {};
  for (const [index, script] of [...scripts, ...scripts].slice(0, 50).entries()) {
    const [event = ""] = path.basename(script).split(".");
    const file = `.claude/hooks/${index}${path.extname(script)}`;
    fs.outputFileSync(path.join(dir, file), fs.readFileSync(script), { mode: 0o755 });
    hooks[event] = [
      ...(hooks[event] ?? []),
      { hooks: [{ type: "command", command: `"$CLAUDE_PROJECT_DIR"/${file}` }] },
    ];
  }
  fs.outputJsonSync(path.join(dir, ".claude/settings.json"), { hooks });
  return dir;
}

/** `folder` holds real agent files to use in place of the samples. */
export function* loaderRows(folder: string | undefined): Generator<string> {
  const files = folder === undefined ? [] : glob.sync("**/*.md", { cwd: folder, absolute: true }).sort();
  const samples = files.length > 0 ? files.map((file) => fs.readFileSync(file, "utf8")) : SAMPLES;
  for (const count of [1, 200, 2000]) {
    const cwd = repoOf(count, samples);
    const check = { ...cli(cwd, "check"), exits: [0, 1] };
    const validate = { ...check, argv: [CLIENT, "plugin", "validate", ".claude/agents"] };
    const size = count.toLocaleString("en");
    yield row(`\`check\`, ${size}`, check, {
      against: ["`claude plugin validate`", validate],
      target: 0.5,
    });
  }
  const check = { ...cli(repoWithScripts(samples), "check"), exits: [0, 1] };
  const validate = { ...check, argv: [CLIENT, "plugin", "validate", ".claude/agents"] };
  yield row("`check`, 1 and 50 scripts", check, {
    against: ["`claude plugin validate`", validate],
    target: 0.5,
  });
}
