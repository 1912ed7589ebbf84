import { faultsOf } from "../faults.ts";
import type { Rule } from "../rule.ts";

const FIXES: Record<string, string> = {
  "wrong-extension": "Rename it to end in .md.",
  "too-large": "Move the bulk into a file that the prompt points to.",
  missing: "It is a link to nothing: repair or delete the link.",
  unreadable: "Make it a regular file that can be read, or delete it.",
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
  *agent({ file }) {
    if (!/[\\/]agents[\\/](.*[\\/])?node_modules[\\/]/.test(file)) return;
    const message = "An agent under `node_modules` is listed, but runs as a stub with no tools.";
    yield { path: file, line: 1, message, fix: "Move the file out of that folder." };
  },
};
