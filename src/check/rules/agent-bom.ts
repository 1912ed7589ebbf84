import { CLIENT_VERSION } from "../../client/version.ts";
import type { Rule } from "../rule.ts";

export const agentBom: Rule = {
  name: "agent-bom",
  severity: "warning",
  summary: "A byte-order mark before the frontmatter.",
  concerns: ({ frontmatter }) => frontmatter.bom,
  *agent({ file }) {
    yield {
      path: file,
      line: 1,
      message: `The file starts with a byte-order mark (BOM) before \`---\`. Claude Code ${CLIENT_VERSION} loads it, but older clients skip the agent.`,
      fix: "Save it as UTF-8 without a BOM.",
      repair: { edit: (text) => text.replace(/^\uFEFF/, "") },
    };
  },
};
