import { join } from "node:path";
import { ROOT, readJsonLines } from "../support/scratch.ts";

/** Single agent files, with what the real client made of each. */
export const LOADING = readJsonLines(join(ROOT, "test/fixtures/client/loading.jsonl"));
