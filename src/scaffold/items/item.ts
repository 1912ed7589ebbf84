import { posix } from "node:path";
import type { Policy } from "../../hooks/shared/kit-hook.ts";

export const ITEM_KINDS = ["agent", "hook", "rule", "chain", "skill", "dock", "export"] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export type { Policy };

/** One hook on one agent, or on the whole session. */
export interface HookUse {
  /** A file in the hooks folder. */
  script: string;
  runner: string;
  /** Whether a failure to run blocks the call. */
  guard: boolean;
  event: string;
  matcher?: string;
  /** Seconds. */
  timeout: number;
  /** `file` is from the `.claude` folder. Absent for the session. */
  agent?: { name: string; file: string };
  /** Present for a hook of the kit, whose script is shared between its uses. */
  policy?: Policy;
}

export interface Line {
  path: string;
  line: string;
}

/**
 * Something that was added and can be updated or removed as a whole. The lock file keeps it as it is
 * here, so `files` is also the base of the next merge. Paths are from the `.claude` folder, with `/`.
 */
export interface Item {
  kind: ItemKind;
  name: string;
  /** What it is rendered from. */
  answers: Record<string, unknown>;
  /** An agent's text is without our wiring. */
  files: { path: string; text: string; executable?: boolean }[];
  hooks: HookUse[];
  /** Bundled files in the hooks folder that its own scripts import. */
  libraries?: string[];
  /** Lines that it needs in a file that the user may own, such as `.gitignore`. */
  lines?: Line[];
  /** The agents that it delegates to. */
  requires?: string[];
}

/** An item, and what to tell the user who has just added it. */
export interface Rendered {
  item: Item;
  notes?: string[];
  /** An agent that the user will call from a conversation. */
  isSubagent?: boolean;
}

export function idOf({ kind, name }: Pick<Item, "kind" | "name">): string {
  return `${kind} ${name}`;
}

/** Each file of the items, with the first item that has it. */
export function filesByPath(items: Item[]): Map<string, { item: Item; file: Item["files"][number] }> {
  const owned = items.flatMap((item) => item.files.map((file) => [file.path, { item, file }] as const));
  return new Map(owned.reverse());
}

export function isAgentFile(path: string): boolean {
  return path.startsWith("agents/") && path.endsWith(".md");
}

export function usesOf(items: Item[]): HookUse[] {
  return items.flatMap(({ hooks }) => hooks);
}

export function kitScripts(items: Item[]): string[] {
  return [...new Set(usesOf(items).flatMap(({ script, policy }) => (policy ? [script] : [])))];
}

export function agentPath(name: string): string {
  return `agents/${name}.md`;
}

/** An agent that the user wrote may have any name at all. */
export function fileSafe(name: string): string {
  return name.replace(/[^\w-]/gu, (c) => `%${c.codePointAt(0)?.toString(16)}`).slice(0, 128);
}

/** `./` is the `.claude` folder itself. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return [`${folder}/`, ...(folder === "." ? [] : foldersAbove(folder))];
}
