export type Holding = "commands" | "statements" | "files" | "agents" | "nothing";

/**
 * What each guard of the kit holds. Those that hold nothing stop particular harm, and let ordinary writes through.
 * It is here, since the dispatcher asks before it loads a hook, and the model of the client loads none.
 */
export const KIT_GUARDS = new Map<unknown, Holding>([
  ["readonly-shell", "commands"],
  ["validate-readonly-query", "statements"],
  ["write-scope", "files"],
  ["limit-delegation", "agents"],
  ["block-destructive", "nothing"],
  ["protect-secrets", "nothing"],
  ["house-rules", "nothing"],
]);
