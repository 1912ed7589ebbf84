import { join } from "node:path";
import { stringify } from "smol-toml";
import { configFolder, fileTarget } from "../file-target.ts";
import type { Original } from "../original.ts";
import { STAMP } from "../stamp.ts";
import { isFree } from "../tool-list.ts";
import { canEdit, freeUseOf } from "../whole-session.ts";

const EFFORTS: unknown[] = ["low", "medium", "high"];
const SHELL_AND_EDITS = ["Bash", "Monitor", "Write", "Edit", "NotebookEdit", "EnterWorktree", "ExitWorktree"];

/** A prompt stays readable, and its changes show line by line. */
function multiline(text: string): string {
  const lines = text.split("\n").map((line) => stringify({ line }).trim().slice('line = "'.length, -1));
  return `"""\n${lines.join("\n")}"""`;
}

/** An agent's file can take away the shell, but not the tool that edits files, web search or MCP servers. */
function gainsOf(original: Original, hasShell: boolean): string[] {
  return [
    ...(isFree(original, "Bash")
      ? []
      : [hasShell ? "an unguarded shell" : "the session's web and MCP tools"]),
    ...(canEdit(original) ? [] : ["edits to any file"]),
    ...freeUseOf(original, (tool) => !SHELL_AND_EDITS.includes(tool)),
  ];
}

export const codex = fileTarget({
  title: "Codex",
  projectFolder: ".codex/agents",
  userFolder: () => join(configFolder(process.env.CODEX_HOME, ".codex"), "agents"),
  extension: ".toml",
  reserved: ["default"],
  notes: [
    "Codex gives every agent the session's sandbox, whatever sandbox_mode says.",
    "For read-only work, start it with --sandbox read-only.",
  ],
  write(original, name) {
    const { description, fields, grant } = original.agent;
    // The shell is Codex's only way to read, so it goes only where the original cannot read at all.
    const hasShell = ["Bash", "Read", "Grep", "Glob"].some((tool) => original.tools.has(tool));
    const writes = ["Write", "Edit"].some((tool) => original.tools.has(tool));
    const effort = EFFORTS.includes(fields.effort) ? fields.effort : undefined;
    const settings = stringify({
      name,
      description: description.trim() ? description : name,
      model_reasoning_effort: effort,
      sandbox_mode: writes ? undefined : "read-only",
    });
    const text = [
      `# ${STAMP}`,
      settings.trim(),
      `developer_instructions = ${multiline(original.prompt.trim() || name)}`,
      hasShell ? "" : "\n[features]\nshell_tool = false\n",
    ].join("\n");
    const lost = grant.all ? [] : [{ field: "tools", reason: "every agent gets the session's tools" }];
    return { text, kept: effort ? ["effort"] : [], lost, gains: gainsOf(original, hasShell) };
  },
});
