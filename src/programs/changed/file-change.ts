import type { SimpleCommand } from "../../shell/types.ts";

/** A file, or a folder of files, that a call may change. */
export interface FileChange {
  /** Absolute: as it was written, and where links lead. */
  paths: string[];
  deletes: boolean;
  /** Set for a folder: it changes those of the files below it that pass this test. */
  below?: ((file: string) => boolean) | undefined;
  /** Its path stands for any of the files that a formatter finds in a folder. */
  reformats?: boolean | undefined;
  /** It is an edit, a copy or a deletion, and not the output of a compiler, a package manager or git. */
  isByHand: boolean;
  /** The text that it puts in, as far as the call shows it, and the text that this replaces. */
  text(): { before: string; after: string };
  command?: SimpleCommand | undefined;
}
