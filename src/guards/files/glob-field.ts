import { type Field, listOf, mustBe, text } from "../runtime/policy.ts";

export const globs: Field<string[]> = listOf((value, where) => {
  const glob = text(value, where).trim();
  // In a list of alternatives, `!a` would match every file but one.
  return glob.startsWith("!") ? mustBe(where, "a glob that does not start with !") : glob;
});
