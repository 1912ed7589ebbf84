import { $, fs, path } from "zx";
import { type Comparison, row } from "./measure.ts";
import { cli, repo, SCRATCH } from "./repos.ts";

const GUARD = `const input = require("node:fs").readFileSync(0, "utf8");
const { command } = JSON.parse(input).tool_input;
if (/git\\s+push|rm\\s+-rf|npm\\s+publish|terraform\\s+destroy/.test(command)) process.exit(2);
`;

const ONLY_STARTS = `let [, left, command, input] = process.argv;
const next = () => left-- > 0 && child_process.exec(command, next).stdin.end(input);
for (const _ of [...os.cpus(), ...os.cpus()]) next();
`;

export function* probeRows(): Generator<string> {
  const cwd = repo();
  const command = 'node "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.cjs"';
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] };
  fs.outputJsonSync(path.join(cwd, ".claude/settings.json"), { hooks });
  fs.outputFileSync(path.join(cwd, ".claude/hooks/guard.cjs"), GUARD);
  const probe = { ...cli(cwd, "probe", "--json"), exits: [1] };
  const env = { PATH: process.env.PATH, HOME: path.join(SCRATCH, "home") };
  const { tried } = JSON.parse($.sync({ cwd, env, nothrow: true, quiet: true })`${probe.argv}`.stdout);
  const input = JSON.stringify({ tool_input: { command: "git status" } });
  const serial = Array.from({ length: tried }, () => ({ argv: ["/bin/sh", "-c", command], cwd, input }));
  const against: Comparison["against"] = [`its ${tried} runs one by one`, serial];
  yield row("`probe` of one Node guard", probe, { against, target: 0.6 });
  const argv = [process.execPath, "-e", ONLY_STARTS, String(tried), command, input];
  yield row("floor: a script that only starts those runs", { argv, cwd }, { against });
}
