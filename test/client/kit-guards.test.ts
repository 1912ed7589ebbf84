import { expect, test } from "vitest";
import { KIT_GUARDS } from "../../src/client/kit-guards.ts";
import { KIT } from "../../src/hooks/kit.ts";

test("every hook of the kit that runs before a call says what it holds", () => {
  const guards = [...KIT].filter(([, { event }]) => event === "PreToolUse").map(([name]) => name);
  expect([...KIT_GUARDS.keys()].sort()).toEqual(guards.sort());
});
