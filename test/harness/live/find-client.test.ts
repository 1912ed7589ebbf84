import { expect, test } from "vitest";
import { findClient } from "../../../src/harness/live/find-client.ts";
import { scratch } from "../../support/scratch.ts";

test("looks for claude on PATH", async () => {
  const repo = scratch(
    { "bin/claude": '#!/bin/sh\necho "9.8.7 (Claude Code)"\n' },
    { executable: ["bin/claude"] },
  );
  expect(await findClient(undefined, repo.path("bin"), repo.home)).toEqual({
    command: repo.path("bin/claude"),
    version: "9.8.7",
  });
  await expect(findClient(undefined, repo.managed, repo.home)).rejects.toThrow("There is no claude on PATH.");
});
