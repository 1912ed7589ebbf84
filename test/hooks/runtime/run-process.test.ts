import { expect, test } from "vitest";
import { attach, handle, shellCall } from "../../support/dispatcher.ts";
import { isRunning } from "../../support/hooks.ts";
import { scratch } from "../../support/scratch.ts";

/** Runs a custom hook that starts a child and then does `rest`. */
async function afterHook(rest, timeout) {
  const repo = scratch();
  const text = `const child = require("child_process").spawn("sleep", ["30"], { stdio: "inherit" });
    require("fs").writeFileSync(${JSON.stringify(repo.path("pid"))}, String(child.pid));
    ${rest}`;
  const { exitCode } = await handle(attach(repo, [{ hook: "own", text, timeout }]), shellCall("ls"));
  return { exitCode, pid: Number(repo.read("pid")) };
}

test("a custom hook's children end with it when its time is up", async () => {
  const { exitCode, pid } = await afterHook("", 2);
  expect(exitCode).toBe(2);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("they end too if the dispatcher is killed", async () => {
  const { pid } = await afterHook('process.kill(process.ppid, "SIGKILL")', 20);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("a hook that ends in time may leave a child running, which does not hold up the answer", async () => {
  const { exitCode, pid } = await afterHook("process.exit()", 20);
  expect([exitCode, isRunning(pid)]).toEqual([0, true]);
  process.kill(pid);
});
