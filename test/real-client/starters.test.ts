import { expect, test } from "vitest";
import { bash, delegate, runClient } from "../support/client.ts";
import { scratch } from "../support/scratch.ts";

const OWN_RULES = `if (call.runs("echo careful")) return { warn: "Mind the step." };
  if (call.runs("echo fact")) return { context: "The sky is blue." };
  if (call.runs("git push`;

test("the client acts on each starter of hook --new, and on each kind of answer", async () => {
  const repo = scratch();
  const edit = (hook, from, to) =>
    repo.write(`.claude/hooks/${hook}.cjs`, repo.read(`.claude/hooks/${hook}.cjs`).replace(from, to));
  const hooks = { before: "PreToolUse", stop: "Stop", "agent-stop": "SubagentStop", start: "SessionStart" };
  for (const [hook, event] of Object.entries(hooks))
    await repo.cli(["hook", hook, "--new", "--event", event]);
  edit("before", 'if (call.runs("git push', OWN_RULES);
  // The scripted model ends each turn with this word.
  for (const hook of ["stop", "agent-stop"]) edit(hook, 'includes("TODO")', 'includes("done")');

  const commands = ["git push --force origin main", "cat DO-NOT-TOUCH", "echo careful", "echo fact"];
  const { main, events, exitCode } = await runClient(repo, [
    ...commands.map(bash),
    delegate("general-purpose"),
  ]);
  const [asked, blocked, warned, told, { subagent }] = main.results;
  expect(exitCode).toBe(0);
  expect(main.text).toContain(`This session began in ${repo.project}.`);
  // With nobody to ask, the client refuses the call. Only a block is called the hook's error.
  expect(asked).toMatchObject({ isError: true, text: "before: This rewrites history." });
  expect(blocked).toMatchObject({
    isError: true,
    text: expect.stringMatching(/hook error: .*Leave that alone/),
  });
  expect([warned.isError, told.isError]).toEqual([false, false]);
  const toModel = JSON.stringify(main.requests.at(-1).messages);
  expect(toModel).toContain("before: Mind the step.");
  expect(toModel).toContain("The sky is blue.");
  const toUser = JSON.stringify(events.filter(({ type }) => type === "system"));
  expect(toUser).toContain("before: Mind the step.");
  expect(toUser).not.toContain("The sky is blue.");
  // Each is sent back once, by its own hook alone.
  const senders = ({ text }) => [...new Set(text.match(/[\w-]+(?=: Your report has a TODO)/g))];
  expect([senders(main), senders(subagent)]).toEqual([["stop"], ["agent-stop"]]);
  expect([main.requests.length, subagent.requests.length]).toEqual([main.results.length + 2, 2]);
});
