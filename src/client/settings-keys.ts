import { BOOLEAN, LIST, MAP, type Shapes, TEXT, TEXT_LIST } from "./shapes.ts";

/** Keys whose wrong type makes the client drop the whole file. */
export const SETTINGS_KEYS: Shapes = {
  model: TEXT,
  agent: TEXT,
  env: MAP,
  permissions: MAP,
  enabledPlugins: MAP,
  disableAllHooks: BOOLEAN,
};

export const PERMISSION_KEYS: Shapes = {
  allow: LIST,
  deny: LIST,
  ask: LIST,
  additionalDirectories: TEXT_LIST,
};
