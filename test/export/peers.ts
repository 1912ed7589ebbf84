// Runs the other tools' own CLIs. `npm ci --prefix test/peers` installs them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { expect } from "vitest";
import { FULL } from "../support/needs.ts";
import { ROOT } from "../support/scratch.ts";

const PEERS = join(ROOT, "test/peers");
export const lacksPeers = !existsSync(join(PEERS, "node_modules")) && !FULL;
const NAMESPACE = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const hasNamespace =
  !lacksPeers && !execaSync(NAMESPACE[0], [...NAMESPACE.slice(1), "true"], { reject: false }).failed;

/** Stands for the result of a call that ran, and whose effect is checked by itself. */
export const RAN = /^(?![\s\S]*(blocked|Denied|create-agent:|: Blocked))/;

/**
 * One session, in which the main session and then each agent make their calls. `script` is
 * {main or an agent: [[call, what its result must match], ...]}. Gives what each was shown.
 */
export async function session(repo, cli, { main = [], ...agents }, { exitCode = 0, ...options } = {}) {
  const callsOf = (steps) => steps.map(([call]) => call);
  const tasks = Object.entries(agents).map(([agent, steps]) => ({ agent, calls: callsOf(steps) }));
  const [program, ...args] = [
    ...(hasNamespace ? NAMESPACE : []),
    process.execPath,
    join(PEERS, "drive.mjs"),
    cli,
  ];
  const env = { ...repo.env, PATH: `${repo.env.PATH}:/usr/sbin:/sbin`, PWD: repo.project };
  const input = JSON.stringify({ calls: callsOf(main), tasks, ...options });
  const run = JSON.parse(
    (await execa(program, args, { cwd: repo.project, env, extendEnv: false, input })).stdout,
  );
  expect(run.exitCode, run.output).toBe(exitCode);
  const seen = {
    main: run.main,
    ...Object.fromEntries(tasks.map(({ agent }, at) => [agent, run.agents[at]])),
  };
  for (const [caller, steps] of Object.entries({ main, ...agents })) {
    for (const [at, [call, expected]] of steps.entries()) {
      if (expected)
        expect.soft(seen[caller]?.results[at], `${caller}: ${JSON.stringify(call)}`).toMatch(expected);
    }
  }
  return seen;
}
