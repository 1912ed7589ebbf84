import { faultsOf } from "../faults.ts";
import type { Rule } from "../rule.ts";

const FIXES: Record<string, string> = {
  "wrong-extension": "Rename it to end in .md.",
  "too-large": "Keep the bulk elsewhere, and point to it from a prompt.",
  missing: "It is a link to nothing: repair or delete the link.",
  unreadable: "Make it a regular file that can be read, or delete it.",
  "in-node-modules": "Move the file out of that folder.",
};

export const agentUnreadable: Rule = {
  name: "agent-unreadable",
  severity: "error",
  summary: "A file in an agents folder that Claude Code does not read.",
  *repo(repo) {
    for (const found of faultsOf(repo, ...Object.keys(FIXES))) {
      if (!found.path.endsWith(".json")) yield { ...found, fix: FIXES[found.fault.code] ?? "" };
    }
  },
};
