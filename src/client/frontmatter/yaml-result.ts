import type { LineOf } from "../../core/fault.ts";

export interface YamlError {
  error: string;
  line: number;
  /** The client's second try cannot help. */
  final?: boolean;
}

export const STRAY_LINE = "this line is neither a key nor part of a value";

/** Lines count from the start of the YAML text. */
export type YamlResult = { value: unknown; lineOf: LineOf } | YamlError;
