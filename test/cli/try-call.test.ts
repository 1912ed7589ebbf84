import { expect, test } from "vitest";
import { callFrom } from "../../src/cli/try-call.ts";

test.each([
  [{}, "PowerShell", "PowerShell"],
  [{ tool: "Bash" }, "PowerShell", "Bash"],
  [{ event: "UserPromptSubmit" }, "PowerShell", undefined],
  [{}, "Bash", undefined],
])("with %j, where the shell is %s, the call names the tool %s", async (flags, shell, tool) => {
  expect((await callFrom(["ls"], flags, shell)).tool).toBe(tool);
});

test("a misspelt event is wrong usage, with a command too", async () => {
  await expect(callFrom(["ls"], { event: "stop" as never })).rejects.toThrow('Did you mean "Stop"?');
});
