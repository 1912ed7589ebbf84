import { fileTarget, stampedMarkdown } from "../file-target.ts";
import { fitPrompt } from "../fit-prompt.ts";
import { LOCATIONS } from "../locations.ts";
import { isFree } from "../tool-list.ts";
import { canEdit, freeUseOf } from "../whole-session.ts";

/** What read-only mode leaves an agent. It takes away edits, commands that change state, and MCP tools. */
const STILL_ON = ["Read", "Grep", "Glob", "WebFetch", "WebSearch"];

export const cursor = fileTarget({
  title: "Cursor",
  location: LOCATIONS.cursor,
  extension: ".md",
  lowerCase: true,
  write(original, { name }) {
    const { description, fields, grant } = original.agent;
    const readonly = !isFree(original, "Bash") || !canEdit(original) || freeUseOf(original).length > 0;
    const canRead = ["Read", "Grep", "Bash"].some((tool) => original.tools.has(tool));
    const reason = readonly
      ? "read-only mode stands in, with all of the session's reading tools"
      : "every agent gets the session's tools";
    const edits = readonly ? ["Write", "Edit"].map((field) => ({ field, reason })) : [];
    const { prompt } = fitPrompt(original, { lost: edits });
    const frontmatter = { name, description, model: "inherit", readonly, is_background: fields.background };
    return {
      text: stampedMarkdown(frontmatter, prompt),
      kept: ["background"],
      lost: grant.all && !readonly ? [] : [{ field: "tools", reason }],
      gains: [
        ...(canRead ? [] : ["reading files"]),
        ...freeUseOf(original, (tool) => STILL_ON.includes(tool)),
      ],
    };
  },
});
