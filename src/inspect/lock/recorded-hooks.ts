import { join } from "node:path";
import { parseJsonDocument } from "../../client/json-file.ts";
import { filesUnder } from "../../client/walk.ts";
import { hasConflictMarkers } from "../../core/conflict-sides.ts";
import { MIB, textIfReadable } from "../../core/read-text.ts";
import { isRecord, recordsIn } from "../../core/record.ts";
import { LOCK_FILE, RECORD_FOLDER } from "./layout.ts";

export interface RecordedHooks {
  /** Undefined where there is no lock that can be read. */
  format: unknown;
  /** `agent` is undefined for the whole session, and `file` is the record. */
  hooks: { script: string; agent: string | undefined; file: string }[];
  /** The files of the lock that a merge left with conflict markers. */
  conflicted: string[];
}

/** The hooks that the lock says were added, in either format. What it cannot read, it passes over. */
export function recordedHooks(claudeDir: string): RecordedHooks {
  const records = filesUnder(join(claudeDir, RECORD_FOLDER)).filter((file) => file.endsWith(".json"));
  const files = [join(claudeDir, LOCK_FILE), ...records].map((file) => {
    const text = textIfReadable(file, 16 * MIB) ?? "";
    return { file, text, data: parseJsonDocument(text).data };
  });
  const hooks = files.flatMap(({ file, data }) =>
    [data, ...recordsIn(data.items)]
      .flatMap((item) => recordsIn(item.hooks))
      .map(({ script, agent }) => ({
        script: `${script}`,
        agent: isRecord(agent) ? `${agent.name}` : undefined,
        file,
      })),
  );
  const conflicted = files.flatMap(({ file, text }) => (hasConflictMarkers(text) ? file : []));
  return { format: files[0]?.data.version, hooks, conflicted };
}
