import { isHookEvent } from "../../client/events.ts";
import { FIELD_NAMES } from "../../client/fields.ts";
import { CLIENT_VERSION } from "../../client/version.ts";
import { quoted, respelt } from "../../core/wording.ts";
import { isSpiltText, meantToolsKey, nearestField } from "../../inspect/intent.ts";
import { hasIgnored } from "../faults.ts";
import { renameKey } from "../repairs.ts";
import type { Rule } from "../rule.ts";

/** Turning these on by correcting their spelling takes power away, or changes nothing that matters. */
const SAFE_TO_RESPELL = ["maxTurns", "color"];

export const unknownField: Rule = {
  name: "unknown-field",
  severity: "warning",
  summary: "A frontmatter key that Claude Code does not know.",
  concerns: hasIgnored,
  *agent(agent) {
    for (const { code, path, line } of agent.ignored) {
      const key = String(path?.[0]);
      if (code !== "unknown-field" || meantToolsKey(key) || isSpiltText(key) || isHookEvent(key)) continue;
      const exact = respelt(key, FIELD_NAMES);
      const meant = exact ?? nearestField(key);
      const place = { path: agent.file, line };
      const isSafe = exact && SAFE_TO_RESPELL.includes(exact) && !(exact in agent.frontmatter.data);
      yield {
        ...place,
        severity: meant ? "warning" : "info",
        message: `${quoted(key)} is not a field that Claude Code ${CLIENT_VERSION} knows, so it is ignored.`,
        fix: meant ? `Did you mean \`${meant}\`?` : "Remove it, or move what it says into the prompt.",
        repair: isSafe ? renameKey(place, key, exact) : undefined,
      };
    }
  },
};
