// Every command here is only ever text given to a guard.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { callsIn } from "../hooks/house-rules/support.ts";
import { lines } from "../support/kit-hook.ts";
import { ROOT, readJsonLines } from "../support/scratch.ts";

const FIXTURES = join(ROOT, "test/fixtures");

export const POLICIES = {
  "readonly-shell": { allow: ["npm test *"], deny: [], readers: true },
  "block-destructive": { allow: [] },
  "protect-secrets": { protect: ["private/**"], allow: [] },
  "validate-readonly-query": { requireReadOnlyMode: false },
  "write-scope": { allow: ["docs/**"], deny: ["docs/api/**"] },
};

const bash = (guard, command) => ({ guard, tool: "Bash", input: { command } });
const commandsIn = (file) =>
  lines(readFileSync(join(FIXTURES, file), "utf8")).filter((line) => line && !line.startsWith("#"));

const CORPORA = {
  "readonly-shell": ["readonly-shell/reads.txt", "readonly-shell/writes.txt"],
  "block-destructive": ["destructive", "everyday", "config-writes", "config-left-alone"].map(
    (name) => `kit/${name}.txt`,
  ),
  "protect-secrets": ["kit/everyday.txt", "kit/config-writes.txt"],
};

/** The corpora of the other tests, as they are. */
export const CORPUS_CALLS = [
  ...Object.entries(CORPORA).flatMap(([guard, files]) =>
    files.flatMap(commandsIn).map((command) => bash(guard, command)),
  ),
  ...readJsonLines(join(FIXTURES, "guard/sql.jsonl")).map(({ command }) =>
    bash("validate-readonly-query", command),
  ),
  ...["path", "loosening"].flatMap(callsIn).map(({ tool, input }) => ({
    guard: "house-rules",
    tool,
    input: typeof input === "string" ? { command: input } : input,
  })),
];

const backslashed = (path) => path.replaceAll("/", "\\");
const inProject = (start) => (path) => start + backslashed(path);

/** Ways to write a path in C:\work\repo. */
const SPELLINGS = [
  String,
  backslashed,
  inProject(".\\"),
  inProject("src\\..\\"),
  inProject("C:"),
  inProject("\\work\\repo\\"),
  inProject("C:\\work\\repo\\"),
  inProject("c:\\WORK\\Repo\\"),
  inProject("\\\\?\\C:\\work\\repo\\"),
  inProject("\\\\.\\C:\\work\\repo\\"),
  inProject("\\\\localhost\\c$\\work\\repo\\"),
  (path) => `C:/work/repo/${path}`,
  (path) => `/c/work/repo/${path}`,
  (path) => `${path}::$DATA`.replace(/^\.\.::.*|^\.::.*/, path),
  (path) => path.replace(/(?<=\w)(?=\/|$)/g, "."),
  (path) => path.replace(/(?<=\w)(?=\/)/g, " "),
  (path) => path.replace(/^\.(claude|env|git)(?=\/|$)/, (name) => `{short ${name}}`),
];

const shell = (template) => (path) => ["Bash", { command: template.replace("%", () => `'${path}'`) }];
const powerShell = (template) => (path) => [
  "PowerShell",
  { command: template.replace("%", () => `'${path}'`) },
];
const file = (tool) => (path) => [tool, { file_path: path, content: "x" }];

const RESERVED = [".claude/settings.json", ".git/HEAD", "../other/a.txt", "src/a.ts", "docs/a.md"];

/** For each guard, what it is asked to do, and to which paths. */
const USES = [
  ["block-destructive", shell("rm -rf %"), [...RESERVED, "build", ".claude", ".git", ".", ".."]],
  ["block-destructive", powerShell("Remove-Item -Recurse %"), ["build", ".claude", ".git", "../other"]],
  ["block-destructive", shell("echo x > %"), RESERVED],
  ["block-destructive", shell("cd % && rm -rf *"), ["build", ".claude", "."]],
  ["block-destructive", file("Write"), RESERVED],
  ["protect-secrets", shell("cat %"), [".env", ".env.example", ".npmrc", "private/a.txt", "src/a.ts"]],
  ["protect-secrets", powerShell("Get-Content %"), [".env", "src/a.ts"]],
  ["protect-secrets", shell("grep -r KEY %"), [".", "src"]],
  ["protect-secrets", file("Read"), [".env", ".npmrc", "private/a.txt", "src/a.ts"]],
  ["write-scope", file("Write"), [...RESERVED, "docs/new/b.md", "docs/api/a.md"]],
  ["readonly-shell", shell("git diff > %"), ["out.txt", "../other/out.txt"]],
  ["validate-readonly-query", shell("psql -f %"), ["db/read.sql", "db/write.sql"]],
  ["house-rules", shell("rm -r %"), ["vendor", "vendor/README.md", "src"]],
  ["house-rules", shell("cp src/a.ts %"), ["vendor/pad", "build"]],
  ["house-rules", file("Write"), ["vendor/pad/index.js", "vendor/README.md"]],
];

const callOf = (guard, [tool, input]) => ({ guard, tool, input });

/** Each call for Windows, with the one that means the same on Linux. */
export const RESPELLED_CALLS = [
  ...USES.flatMap(([guard, use, paths]) =>
    paths.flatMap((path) =>
      [...new Set(SPELLINGS.map((spell) => spell(path)))]
        // PowerShell has none of Git Bash's names.
        .filter((spelling) => use(path)[0] !== "PowerShell" || !spelling.startsWith("/c/"))
        .map((spelling) => ({ linux: callOf(guard, use(path)), windows: callOf(guard, use(spelling)) })),
    ),
  ),
  ...readJsonLines(join(FIXTURES, "windows/twins.jsonl")).map(({ guard, tool = "Bash", linux, windows }) => ({
    linux: bash(guard, linux),
    windows: { ...bash(guard, windows), tool },
  })),
];
