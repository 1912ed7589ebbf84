// Judges many calls in one process, with the hooks that are installed in a project. It runs none of them.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const [jobFile, resultFile] = process.argv.slice(2);
const job = JSON.parse(fs.readFileSync(jobFile, "utf8"));
const cwd = path.resolve(job.project);
process.chdir(cwd);
process.env.CLAUDE_PROJECT_DIR = cwd;

/** Nothing here changes the disk, and under Wine each look at it is slow. */
function askOnce(owner, name) {
  const [ask, answers] = [owner[name], new Map()];
  const askOrRecall = (...question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, ask(...question));
    return answers.get(key);
  };
  owner[name] = askOrRecall;
}
for (const name of ["existsSync", "lstatSync", "statSync", "readdirSync", "readFileSync"]) askOnce(fs, name);
askOnce(fs.realpathSync, "native");
askOnce(childProcess, "execSync");

/** The 8.3 name of a file in the project, as `dir /x` lists it. */
function shortName(name) {
  const listing = childProcess.execSync("dir /x /a", { encoding: "utf8" });
  const line = listing.split(/\r?\n/).find((each) => each.endsWith(` ${name}`));
  return /\S+~\S+/.exec(line)[0];
}

function filled(value) {
  return value
    .replace(/\{short (.*?)\}/g, (_, name) => shortName(name))
    .replaceAll("{project}", cwd)
    .replaceAll("{home}", os.homedir())
    .replaceAll("{temp}", os.tmpdir());
}

async function reasonFor({ guard, tool, input }) {
  const { hook } = require(path.join(cwd, ".claude/hooks", `${guard}.cjs`));
  const values = Object.entries(input).map(([key, value]) => [key, filled(value)]);
  const call = { event: "PreToolUse", tool, input: Object.fromEntries(values), cwd, agent: "a", payload: {} };
  const replies = await hook.judge(call, { session: true });
  return replies.find(({ outcome }) => outcome === "block")?.reason.split("\n")[0] ?? null;
}

async function main() {
  const reasons = [];
  for (const call of job.calls) reasons.push(await reasonFor(call));
  fs.writeFileSync(resultFile, JSON.stringify(reasons));
}

main();
