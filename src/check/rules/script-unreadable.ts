import { quoted } from "../../core/wording.ts";
import { MAX_FILE_KIB } from "../../inspect/read-file.ts";
import type { Script } from "../../inspect/script/follow.ts";
import { MAX_CODE_KIB } from "../../inspect/script/script-text.ts";
import type { Rule } from "../rule.ts";

const CAUSES: Partial<Record<Script["state"], string>> = {
  huge: `is larger than ${MAX_FILE_KIB} KiB`,
  binary: "is a binary file",
  unreadable: "cannot be read: it is a link loop, or permission is denied",
};

export const scriptUnreadable: Rule = {
  name: "script-unreadable",
  severity: "warning",
  summary: "A hook's script that could not be checked.",
  *hook({ scripts, programs, unfollowed, origin }) {
    // A user's or a plugin's hook may run a script of whichever project is open.
    for (const { written, ...place } of origin.source === "project" || origin.source === "local"
      ? unfollowed
      : []) {
      const message = `The path ${quoted(written)} is only known at run time, so that script was not checked.`;
      yield { ...place, severity: "info", message, fix: "See with `create-agent try` that it does its job." };
    }
    for (const { state, path, interpreter, isEntry } of scripts) {
      const cause = CAUSES[state];
      if (!cause || !isEntry) continue;
      const isProgram = !interpreter && state !== "unreadable" && !/\.(sh|py|[cm]?js)$/.test(path);
      yield {
        path,
        line: 1,
        severity: isProgram ? "info" : "warning",
        message: `This hook's script ${cause}, so it was not checked${state === "huge" || isProgram ? "" : " and may not start"}.`,
        fix: "See with `create-agent try` that it does its job.",
      };
    }
    for (const { isUnread, syntaxError, language, place } of programs) {
      if (isUnread && syntaxError) {
        yield {
          ...place(syntaxError.pos),
          // Lezer's grammar lags behind Python's, so the fault may be ours.
          severity: language === "javascript" ? "warning" : "info",
          message:
            "This code could not be parsed from here on, so it was not checked. If it is a syntax error, the hook fails on every run.",
          fix: "See with `create-agent try` whether it runs.",
        };
        continue;
      }
      const message = `This code is larger than ${MAX_CODE_KIB} KiB or nested too deeply, so it was not checked.`;
      if (isUnread)
        yield {
          ...place(0),
          message,
          fix: "Split it up or, if it is a bundle, put a comment that starts with `@generated` at its top.",
        };
    }
  },
};
