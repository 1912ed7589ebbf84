import { EVENT_NAMES, type HookEvent, isHookEvent } from "../../client/events.ts";
import { isInForce } from "../../client/settings.ts";
import { CLIENT_VERSION } from "../../client/version.ts";
import { nearest } from "../../core/nearest.ts";
import { quoted, respelt } from "../../core/wording.ts";
import { readRepoFile } from "../../inspect/read-file.ts";
import { faultsOf, hasIgnored } from "../faults.ts";
import { renameKey } from "../repairs.ts";
import type { Rule } from "../rule.ts";

/** What other tools, and guesses, call the events. */
const GUESSES: [RegExp, HookEvent][] = [
  [/^(before|pre).*(edit|write|tool|bash|shell|command|commit|file)/i, "PreToolUse"],
  [/^(after|post|on).*(edit|write|tool|bash|shell|command|commit|save)/i, "PostToolUse"],
];

export const unknownHookEvent: Rule = {
  name: "unknown-hook-event",
  severity: "error",
  summary: "A hook under an event that does not exist, or outside `hooks`.",
  *repo(repo) {
    for (const { path, line, fault } of faultsOf(repo, "unknown-event")) {
      const event = String(fault.path?.at(-1));
      if (/^(\$|\/\/|_|comment$)/.test(event)) continue;
      const exact = respelt(event, EVENT_NAMES);
      const meant = exact ?? GUESSES.find(([guess]) => guess.test(event))?.[1] ?? nearest(event, EVENT_NAMES);
      const isTaken =
        exact && path.endsWith(".md") && new RegExp(`\\b${exact}"?\\s*:`).test(readRepoFile(path).text);
      yield {
        path,
        line,
        message: `${quoted(event)} is not a hook event in Claude Code ${CLIENT_VERSION}, so the hooks under it never run.`,
        fix: meant
          ? `Did you mean \`${meant}\`?`
          : "Use an event such as PreToolUse, PostToolUse, UserPromptSubmit, SessionStart or Stop.",
        // In settings, a malformed guard would take the whole file down once it is read.
        repair:
          exact && !isTaken && path.endsWith(".md") ? renameKey({ path, line }, event, exact) : undefined,
      };
    }
    const fix = "Move it under a top-level `hooks` key.";
    for (const found of faultsOf(repo, "misplaced-event")) yield { ...found, fix };
    const documents = [
      ...repo.settings.filter(isInForce),
      // In an agent, such a key is also an unknown field.
      ...repo.agents.filter(hasIgnored).map(({ file, frontmatter }) => ({ file, ...frontmatter })),
    ];
    for (const { file, data, lineOf } of documents) {
      for (const key of Object.keys(data)) {
        if (!isHookEvent(key) && !(/^(Hooks|HOOKS|hook)$/.test(key) && file.endsWith(".json"))) continue;
        const message = `${quoted(key)} is at the top level, not under \`hooks\`, so the hooks in it never run.`;
        yield { path: file, line: lineOf([key]), message, fix };
      }
    }
  },
};
