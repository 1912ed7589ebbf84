import { expect, test } from "vitest";
import { whenFree } from "../../../src/core/windows/busy-file.ts";

function failing(...codes) {
  return () => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
  };
}

test("a file in use is tried again, but not for ever, and no other fault is", () => {
  expect(() => whenFree(failing("EPERM", "EBUSY"), [1, 1])).not.toThrow();
  expect(() => whenFree(failing("EPERM", "EPERM", "EBUSY"), [1, 1])).toThrow("EBUSY");
  expect(() => whenFree(failing("ENOSPC"), [1, 1])).toThrow("ENOSPC");
});
