import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { shellQuote } from "../../src/core/shell-quote.ts";
import { CLI } from "./scratch.ts";

/** Runs the CLI, or another Node program, in a real terminal of 80 columns (tmux). The screen ends with `[exit N]` once it has finished. */
export function terminal(repo, args, env = {}, program = CLI) {
  const options = {
    cwd: repo.project,
    env: { ...repo.env, LANG: "C.UTF-8", ...env },
    encoding: "utf8",
    stdio: "pipe",
  };
  const tmux = (...words) => execFileSync("tmux", ["-u", "-S", join(repo.root, "tmux"), ...words], options);
  const command = `trap : INT; ${[process.execPath, program, ...args].map(shellQuote).join(" ")}; echo "[exit $?]"; read -r _`;
  tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "40", "sh", "-c", command);
  onTestFinished(() => void tmux("kill-server"));
  const screen = () => tmux("capture-pane", "-p", "-S", "-200").trimEnd();
  const waitFor = async (text) => {
    await expect.poll(screen, { timeout: 60_000, interval: 100 }).toMatch(text);
    return screen();
  };
  return {
    screen,
    waitFor,
    /** Waits for `text`, then presses tmux's named keys, such as Enter, Space, Down and C-c. */
    async answer(text, ...keys) {
      await waitFor(text);
      tmux("send-keys", ...keys);
    },
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", "--", text),
    /** Whether a line ran past the edge and was broken by the terminal. */
    hasWrapped: () =>
      tmux("capture-pane", "-p", "-J", "-S", "-200")
        .split("\n")
        .some((line) => line.trimEnd().length > 80),
  };
}
