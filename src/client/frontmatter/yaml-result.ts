import type { LineOf } from "../fault.ts";

/** Lines count from the start of the YAML text. */
export type YamlResult = { value: unknown; lineOf: LineOf } | { error: string; line: number };
