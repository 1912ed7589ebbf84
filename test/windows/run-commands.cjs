// Runs the packed CLI, or a hook, once for each step. In what they print, the project's folder becomes {project}.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const [jobFile, resultFile] = process.argv.slice(2);
const job = JSON.parse(fs.readFileSync(jobFile, "utf8"));
const cwd = path.resolve(job.project);
const cli = path.resolve("package/dist/cli.cjs");

function run({ args, hook, payload }) {
  const script = hook ? [path.join(cwd, ".claude/hooks", `${hook}.cjs`)] : [cli, ...args];
  const input = JSON.stringify({ cwd, ...payload });
  const { status, stdout, stderr } = spawnSync(process.execPath, script, { cwd, input, encoding: "utf8" });
  const spellings = [cwd, JSON.stringify(cwd).slice(1, -1), cwd.replaceAll("\\", "/")];
  const output = spellings.reduce((text, each) => text.replaceAll(each, "{project}"), stdout + stderr);
  return { status, output };
}

fs.writeFileSync(resultFile, JSON.stringify(job.steps.map(run)));
