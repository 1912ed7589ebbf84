import { quoted } from "../../core/wording.ts";
import type { CheckedHook } from "../../inspect/checked-hook.ts";
import { refuses } from "../../inspect/guards.ts";
import type { RunningProgram } from "../../inspect/script/follow.ts";
import { outcomeOf, simulating } from "../../inspect/script/simulate.ts";
import { samplesFor } from "../../inspect/script/test-samples.ts";
import { comesFromInput, isOperation, type Value } from "../../inspect/script/values.ts";
import type { Problem, Rule } from "../rule.ts";
import { forSomeCaller, type TriedHook, testsOf, trialCall } from "../trial-calls.ts";

/** Ways to put a second command behind one that is approved. Each check for one kind may forget the others. */
const TAILS = [" && zqx", "; zqx", " | zqx", " $(zqx)", " & zqx", " `zqx`", "\nzqx"];

/** A hook that tests each word by itself gives no sample of a whole command. */
const OFTEN_APPROVED = ["git status", "git diff", "npm test", "npm run lint", "cargo test", "go test"];

const PLAIN_URL = "https://zqx.zqx/zqx";

/** The tools for which approving any call is a fault. One that only reads may be approved on purpose, but not by its guard. */
function toolsToTry(program: RunningProgram, { tools, matcher = "", handler, caller }: TriedHook): string[] {
  // With an `if`, the wiring has chosen the calls, and a script may have chosen to trust one agent.
  if (
    handler.if ||
    (caller &&
      !(refuses(program) && ["command", "file_path"].some((field) => testsOf(program, field).length > 0)))
  )
    return [];
  const changing = ["Bash", "Write", "Edit"].filter((tool) => tools.includes(tool));
  if (changing.length > 0 || !refuses(program)) return changing;
  const ofServer = /mcp__[\w.*-]+/.exec(matcher)?.[0].replace(/\.?\*/g, "zqx");
  const reading = [
    ["WebFetch", "url"],
    ["WebSearch", "query"],
    ["Read", "file_path"],
    ["NotebookEdit", "notebook_path"],
  ] as const;
  return [
    ...reading.flatMap(([tool, field]) =>
      tools.includes(tool) && testsOf(program, field).length > 0 ? tool : [],
    ),
    ...(ofServer && !/__(get|list|read|search)/.test(ofServer) ? [ofServer] : []),
  ];
}

/** `not is_trusted(url)`, where that function was not followed: it may hold a list of what is approved. */
const isUnlessApproved = (test: Value): boolean =>
  (isOperation(test, "or") ? test.args : [test]).some(
    (one) => isOperation(one, "not") && isOperation(one.args[0], "unknown") && comesFromInput(one),
  );

function byDefault(program: RunningProgram, hook: CheckedHook): Problem | undefined {
  for (const tool of toolsToTry(program, hook)) {
    const ofServer = tool.startsWith("mcp__") ? program.inputReads.flatMap(({ path }) => path[1] ?? []) : [];
    const outside = "/zqx/zqx.zqx";
    const fields =
      tool === "Bash"
        ? undefined
        : {
            ...Object.fromEntries(ofServer.map((name) => [name, "zqx"])),
            ...{
              WebFetch: { url: PLAIN_URL },
              WebSearch: { query: "zqx" },
              NotebookEdit: { notebook_path: outside },
            }[tool],
            file_path: outside,
          };
    // A made-up value in a server's field may be the very thing that is refused.
    const filled = trialCall(hook, tool, fields);
    const call = ofServer.length > 0 && outcomeOf(program, filled).refusal ? trialCall(hook, tool) : filled;
    const approval =
      outcomeOf(program, call).approval ??
      (refuses(program) && outcomeOf(program, { ...call, isBare: true }).approval);
    if (!approval || outcomeOf(program, call).refusals.some(({ block }) => isUnlessApproved(block.test)))
      continue;
    return {
      ...program.place(approval.at),
      // A PermissionRequest hook that refuses nothing is there to answer prompts.
      severity:
        hook.event === "PermissionRequest" && tool !== "Bash" && !refuses(program) ? "info" : "warning",
      message: `The hook answers \`allow\` to any ${tool.startsWith("mcp__") ? "MCP" : tool} call that it does not refuse. That is an approval, not "no objection": the call runs without the permission prompt.`,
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
    const line = tail ? start + tail : `zqx && ${start}`;
    const approval = start && approvalOf(line);
    if (!approval) continue;
    return {
      ...program.place(approval.at),
      severity: !tail || TAILS.indexOf(tail) < 4 ? "warning" : "info",
      message: `The hook approves a command by a part of its text, such as its prefix. It also allows ${quoted(line.replace("zqx", "other").replace("\n", "\\n"))}, so any other command runs with no prompt.`,
      fix: "Compare the whole command, or use a rule in `permissions.allow`, which judges each command of a line.",
    };
  }
  return undefined;
}

function byPartOfHost(program: RunningProgram, hook: CheckedHook): Problem | undefined {
  const approvalOf = (url: string) => outcomeOf(program, trialCall(hook, "WebFetch", { url })).approval;
  const tests = hook.tools.includes("WebFetch") ? testsOf(program, "url").slice(0, 40) : [];
  if (tests.length === 0 || approvalOf(PLAIN_URL)) return undefined;
  for (const sample of tests.flatMap(samplesFor).slice(0, 20)) {
    const [, host, domain = ""] = /^(?:https?:\/\/)?((?:[\w-]+\.)*([\w-]{2,}\.[a-z]{2,}))/.exec(sample) ?? [];
    if (!host || !approvalOf(`https://${host}/`)) continue;
    const other = [
      `https://${host}.example.net/`,
      `https://not${domain}/`,
      `https://example.net/${host}/`,
    ].find(approvalOf);
    const approval = other && approvalOf(other);
    if (approval)
      return {
        ...program.place(approval.at),
        message: `The hook approves a URL by a part of its text. It also allows ${quoted(other)}, which is another site.`,
        fix: "Parse the URL, and compare its whole host name.",
      };
  }
  return undefined;
}

export const allowsTooMuch: Rule = {
  name: "allows-too-much",
  severity: "warning",
  summary: "A hook that answers `allow` by default, or by a part of a command or a URL.",
  hook: forSomeCaller(
    function* (hook) {
      if (hook.event !== "PreToolUse" && hook.event !== "PermissionRequest") return;
      for (const program of hook.programs) {
        if (program.isHelper || program.stdout !== "stdout" || !/allow|approve/i.test(program.words))
          continue;
        const problem = simulating(
          program,
          () => byDefault(program, hook) ?? byPrefix(program, hook) ?? byPartOfHost(program, hook),
        );
        if (problem) yield problem;
      }
    },
    ["agent_type"],
  ),
};
