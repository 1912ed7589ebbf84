import { extname } from "node:path";
import type { Rule } from "../rule.ts";

export const scriptShebang: Rule = {
  name: "script-shebang",
  severity: "error",
  summary: "A script that is run directly, and whose first line does not name its interpreter.",
  *hook({ scripts }) {
    for (const { path, text, interpreter, state } of scripts) {
      if (interpreter || state !== "text" || text.startsWith("#!")) continue;
      const isDisplaced = /^[\uFEFF\s]+#!/.test(text);
      const runner = {
        ".py": "python3",
        ".js": "node",
        ".cjs": "node",
        ".mjs": "node",
        ".ts": "node",
        ".rb": "ruby",
      }[extname(path)];
      // With no shebang the shell runs the file itself, which suits a shell script.
      if (!runner && !text.startsWith("\uFEFF#!")) continue;
      const cause = isDisplaced
        ? `${text.startsWith("\uFEFF") ? "a byte-order mark (BOM)" : "white space"} comes before its shebang`
        : "it has no shebang";
      yield {
        path,
        line: 1,
        message: `The script is run directly, but ${cause}, so /bin/sh runs it in place of its interpreter.`,
        fix: isDisplaced
          ? "Make `#!` the first two bytes."
          : `Start it with \`#!/usr/bin/env ${runner}\`, or put ${runner} in the command.`,
        repair: isDisplaced ? { edit: (whole) => whole.replace(/^[\uFEFF\s]+/, "") } : undefined,
      };
    }
  },
};
