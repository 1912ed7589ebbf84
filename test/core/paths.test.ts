import { relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInside, pathFrom } from "../../src/core/paths.ts";
import { fuzz } from "../support/fuzz.ts";

test("a path that starts with the folder is placed as Node places it", () => {
  const step = fc.constantFrom("a", "b", "..", ".", "", "..a", "a.", "...");
  const steps = fc.array(step, { maxLength: 4 }).map((parts) => parts.join("/"));
  const agrees = fc.property(steps, steps, (start, rest) => {
    const [folder, path] = [`/${start}`, `/${start}/${rest}`];
    expect(pathFrom(folder, path)).toBe(relative(folder, path));
    expect(isInside(folder, path)).toBe(relative(folder, path).split("/")[0] !== "..");
  });
  fc.assert(agrees, fuzz(2000));
});
