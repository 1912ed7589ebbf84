import type { Rule } from "../rule.ts";

export const timeoutMilliseconds: Rule = {
  name: "timeout-milliseconds",
  severity: "warning",
  summary: "A timeout that was meant in milliseconds.",
  *hook({ handler: { timeout = 0 }, place }) {
    // 1200, 1800 and 3600 are round as minutes; 1000, 1500 and 5000 only as milliseconds.
    if (timeout < 1000 || (timeout % 500 !== 0 && timeout <= 7200)) return;
    yield {
      ...place("timeout"),
      message: `\`timeout\` is in seconds, not milliseconds, so ${timeout} lets a stuck hook hold the session for ${Math.round(timeout / 60)} minutes.`,
      fix: `Write ${timeout / 1000} if milliseconds were meant.`,
    };
  },
};
