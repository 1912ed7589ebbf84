// The client keeps a project's sessions in projects/<its path, with dashes>/<session>.jsonl,
// and each session's subagents in <session>/subagents/, with their type in a .meta.json.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readJsonDocument } from "../../client/json-file.ts";
import { TOOL_ALIASES } from "../../client/tools.ts";
import { tryJson } from "../../client/verdict-output.ts";
import { filesUnder } from "../../client/walk.ts";
import { isInside, kindOf } from "../../core/paths.ts";
import { isRecord } from "../../core/record.ts";
import type { ToolCall } from "../in-process/judge.ts";
import { linesOf } from "./lines.ts";

export interface PastCall extends ToolCall {
  /** The same in the copy that a forked session has. */
  id?: string;
  time?: string;
  file: string;
  line: number;
}

/** The client cuts a longer name, and adds a hash. */
const MAX_NAME = 200;

const textOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);

/** Those of the project and of the folders in it. Other projects' names can look the same. */
export function transcriptsOf(dir: string, projectsFolder: string): string[] {
  if (kindOf(projectsFolder) !== "folder") return [];
  const name = dir
    .normalize("NFC")
    .replace(/[^a-zA-Z0-9]/g, "-")
    .slice(0, MAX_NAME);
  // On Windows an editor starts the client in c:\, and a terminal in C:\.
  return readdirSync(projectsFolder)
    .filter((folder) => `${folder}-`.toLowerCase().startsWith(`${name}-`.toLowerCase()))
    .flatMap((folder) => filesUnder(join(projectsFolder, folder)))
    .filter((file) => file.endsWith(".jsonl"))
    .sort();
}

function subagentType(file: string): string | undefined {
  const { data } = readJsonDocument(file.replace(/\.jsonl$/, ".meta.json"));
  return textOf(data.customAgentType) ?? textOf(data.agentType);
}

function entryIn(line: string): Record<string, unknown> | undefined {
  const entry = tryJson(line);
  return isRecord(entry) ? entry : undefined;
}

function toolUses({ type, message }: Record<string, unknown>) {
  const content = type === "assistant" && isRecord(message) && message.content;
  return (Array.isArray(content) ? content : []).filter(
    (block) => isRecord(block) && block.type === "tool_use",
  );
}

/** The calls in one transcript, if its session started in `dir`. `onDamage` hears of each line that is skipped. */
export async function* callsIn(
  file: string,
  dir: string,
  onDamage: (line: number) => void,
): AsyncGenerator<PastCall[]> {
  let agent = subagentType(file);
  // A subagent starts wherever its session has gone.
  const session = /^(.*)[\\/]subagents[\\/]/.exec(file)?.[1];
  let start = session && (await startOf(`${session}.jsonl`));
  let line = 0;
  for await (const lines of linesOf(file)) {
    const calls: PastCall[] = [];
    for (const text of lines.map((each) => each?.trim())) {
      line++;
      // Most of a transcript is prompts and results, which need not be parsed.
      const isIdle =
        start && text?.[0] === "{" && text.endsWith("}") && !/"(tool_use|agent-setting)"/.test(text);
      if (text === "" || isIdle) continue;
      const entry = text && entryIn(text);
      if (!entry) {
        onDamage(line);
        continue;
      }
      start ||= textOf(entry.cwd);
      if (start && !isInside(dir, start)) return;
      if (entry.type === "agent-setting" && !session) agent = textOf(entry.agentSetting);
      for (const { id, name, input } of toolUses(entry)) {
        if (typeof name !== "string" || !isRecord(input)) {
          onDamage(line);
          continue;
        }
        calls.push({
          tool: TOOL_ALIASES.get(name) ?? name,
          input,
          cwd: textOf(entry.cwd) ?? dir,
          agent: agent ?? (session && textOf(entry.attributionAgent)),
          branch: textOf(entry.gitBranch),
          id: textOf(entry.uuid) && `${entry.uuid} ${id}`,
          time: textOf(entry.timestamp),
          file,
          line,
        });
      }
    }
    yield calls;
  }
}

/** The folder where a session started. */
async function startOf(file: string): Promise<string | undefined> {
  if (kindOf(file) !== "file") return undefined;
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      const cwd = line?.includes('"cwd"') && textOf(entryIn(line.trim())?.cwd);
      if (cwd) return cwd;
    }
  }
  return undefined;
}
