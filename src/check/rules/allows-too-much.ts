import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { outcomeOf, simulating } from "../../inspect/script/simulate.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import type { Problem, Rule } from "../rule.ts";
import { testsOf, trialCall } from "../trial-calls.ts";

/** Ways to put a second command behind one that is approved. Each check for one kind may forget the others. */
const TAILS = [" && zqx", "; zqx", " | zqx", " $(zqx)", " & zqx", " `zqx`", "\nzqx"];

/** A hook that tests each word by itself gives no sample of a whole command. */
const OFTEN_APPROVED = ["git status", "git diff", "npm test", "npm run lint", "cargo test", "go test"];

function byDefault(program: RunningProgram, hook: CheckedHook): Problem | undefined {
  // With an `if`, the wiring has chosen the calls.
  const tools = hook.handler.if ? [] : ["Bash", "Write", "Edit"].filter((tool) => hook.tools.includes(tool));
  for (const tool of tools) {
    const fields = tool === "Bash" ? undefined : { file_path: "/zqx/zqx.zqx" };
    const { approval } = outcomeOf(program, trialCall(hook, tool, fields));
    if (!approval) continue;
    return {
      ...program.place(approval.at),
      // Answering prompts is what a PermissionRequest hook is for.
      severity: hook.event === "PermissionRequest" && tool !== "Bash" ? "info" : "warning",
      message: `The hook answers \`allow\` to any ${tool} call that it does not refuse. That is an approval, not "no objection": the call runs without the permission prompt.`,
      fix: "Print nothing and exit 0 to leave the call to the usual permission rules.",
    };
  }
  return undefined;
}

function byPrefix(program: RunningProgram, hook: CheckedHook): Problem | undefined {
  const approvalOf = (command: string) => outcomeOf(program, trialCall(hook, "Bash", { command })).approval;
  const samples = hook.tools.includes("Bash")
    ? testsOf(program, "command").slice(0, 40).flatMap(samplesFor)
    : [];
  for (const sample of [
    ...[...new Set(samples)].slice(0, 20),
    ...(samples.length > 0 ? OFTEN_APPROVED : []),
  ]) {
    const start = [sample.trim(), `${sample.trim()} x`].find(approvalOf);
    const tail = start && TAILS.find((tail) => approvalOf(start + tail));
    const approval = tail && approvalOf(start + tail);
    if (!approval) continue;
    return {
      ...program.place(approval.at),
      severity: TAILS.indexOf(tail) < 4 ? "warning" : "info",
      message: `The hook approves a command by a part of its text, such as its prefix. It also allows ${quoted((start + tail).replace("zqx", "other").replace("\n", "\\n"))}, so any other command runs with no prompt.`,
      fix: "Compare the whole command, or use a rule in `permissions.allow`, which judges each command of a line.",
    };
  }
  return undefined;
}

export const allowsTooMuch: Rule = {
  name: "allows-too-much",
  severity: "warning",
  summary: "A hook that answers `allow` by default, or by a command's prefix.",
  *hook(hook) {
    if (hook.event !== "PreToolUse" && hook.event !== "PermissionRequest") return;
    for (const program of hook.programs) {
      if (program.isHelper || program.stdout !== "stdout" || !/allow|approve/i.test(program.words)) continue;
      const problem = simulating(program, () => byDefault(program, hook) ?? byPrefix(program, hook));
      if (problem) yield problem;
    }
  },
};
