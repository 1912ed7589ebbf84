import type { Scope } from "../core/scope.ts";
import type { Original } from "./original.ts";

/** A field, tool or hook of the original that the export does not have. */
export interface Loss {
  field: string;
  reason: string;
}

export interface ExportedFile {
  /** Absolute. */
  path: string;
  /** Holds `STAMP`, unless the file is the user's to edit. */
  text: string;
  executable?: boolean;
}

/** A file that the user may have entries in too, as it is to be. Null is no file. */
export interface SharedFile {
  path: string;
  text: string | null;
}

/** A project whose hooks the target can run. */
export interface HookSite {
  project: string;
  hasSessionGuards: boolean;
}

export interface Place {
  site?: HookSite;
  /** The agents' files of an earlier export that go. */
  gone?: string[];
}

export interface ExportedAgent {
  original: Original;
  file?: ExportedFile;
  /** Its name in the target. */
  name: string;
  lost: Loss[];
  /** What it can do there that the original cannot. Any of these makes the export need `--force`. */
  gains: string[];
}

export interface Export {
  agents: ExportedAgent[];
  /** In an order that is safe to stop at any point. */
  files: ExportedFile[];
  /** Files of an earlier export that must not outlive this one. */
  stale?: string[];
  shared?: SharedFile[];
  /** For a target that runs the project's hooks: the entries that it needs in the hooks folder. */
  scripts?: string[];
  /** What the user should know or do next. */
  notes: string[];
}

export interface ExportTarget {
  title: string;
  /** Where the export goes without `--out`: a path from the project, or an absolute one. None prints it. */
  location?(scope: Scope): string;
  /** The command that uses an export at `place`, where the target does not find it by itself. */
  usage?(place: string): string;
  /** Whether an export makes the target run the project's hooks. */
  wiresHooks?: boolean;
  /** The name of the file that an agent of this name gets. */
  agentFile?(name: string): string;
  /** `out` is absolute. Reads files and writes none. */
  convert(originals: Original[], out: string, place: Place): Export;
}
