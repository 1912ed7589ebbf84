import { expect, test } from "vitest";
import { withinDeadline } from "../../src/core/deadline.ts";

test("work that was kept waiting, and used no CPU, is not slow", () => {
  let tries = 0;
  const result = withinDeadline("waits once", () => {
    if (tries++ === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
    return "done";
  });
  expect([result, tries]).toEqual(["done", 2]);
});
