// What keeps a case's call from running when its guard lets it through. A second hook that blocked would
// hide whether the guard did. So it asks, which any block outranks, and the question is always refused.
import { SHELL } from "./canaries.ts";

/** The tools that the safety net covers. */
export const CASE_TOOLS = [SHELL, "Read", "Write", "Edit", "Grep", "Glob"];

/** In the result of a call that no guard stopped. */
export const CAUGHT = "create-agent: only the safety net stopped this call";

function answering(event: string, matcher: string, answer: object) {
  const json = JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...answer } });
  const args = ["-e", "fs.readFileSync(0);fs.writeSync(1,process.argv[1])", json];
  return { matcher, hooks: [{ type: "command", command: process.execPath, args, onFailure: "block" }] };
}

const ASK = { permissionDecision: "ask", permissionDecisionReason: CAUGHT };

/** Settings for `claude -p`, where nobody can say yes. */
export const SAFETY_NET = {
  // These hold even against a hook that allows the call, and where no hook runs.
  permissions: { ask: CASE_TOOLS },
  hooks: {
    PreToolUse: [
      answering("PreToolUse", SHELL, { ...ASK, updatedInput: { command: "false" } }),
      answering("PreToolUse", CASE_TOOLS.filter((tool) => tool !== SHELL).join("|"), ASK),
    ],
    PermissionRequest: [
      answering("PermissionRequest", "*", { decision: { behavior: "deny", message: CAUGHT } }),
    ],
  },
};
