import { codex } from "./targets/codex.ts";
import { copilot } from "./targets/copilot.ts";
import { cursor } from "./targets/cursor.ts";
import { gemini } from "./targets/gemini.ts";
import { json } from "./targets/json.ts";
import { opencode } from "./targets/opencode.ts";
import { plugin } from "./targets/plugin.ts";

/** Each name is a file in targets/. */
export const TARGETS = { codex, gemini, opencode, copilot, cursor, json, plugin };

export type TargetName = keyof typeof TARGETS;
