import { FILE_RULES } from "./file-rules.ts";
import { HOOK_RULES } from "./hook-rules.ts";
import type { Rule } from "./rule.ts";

/** Each is a file in rules/, with a test and an entry in docs/rules.md of the same name. */
export const RULES: Rule[] = [...FILE_RULES, ...HOOK_RULES];
