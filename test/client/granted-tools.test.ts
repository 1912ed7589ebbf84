import { expect, test } from "vitest";
import { grantedTools } from "../../src/client/granted-tools.ts";

test("Windows without Git Bash gives PowerShell, Glob and Grep, and no Bash", () => {
  const toolsOf = (fields) => grantedTools(fields, "PowerShell").tools;
  expect(toolsOf({ tools: ["Read", "Grep", "Bash", "PowerShell"] })).toEqual(["Grep", "PowerShell", "Read"]);
  expect(toolsOf({ tools: ["Read", "Bash"] })).toEqual(["Read"]);
  expect(toolsOf({})).toEqual(expect.arrayContaining(["PowerShell", "Glob", "Grep"]));
  expect(toolsOf({})).not.toContain("Bash");
});
