import { expect } from "vitest";
import { scratch } from "../support/scratch.ts";

const PROJECT = {
  "package.json": JSON.stringify({ name: "app", scripts: { test: "node --test" } }),
  "src/app.js": "export const answer = 42;\n",
};

export function commitAll(repo) {
  repo.git("add", "-A");
  repo.git("commit", "-qm", "Save", "--allow-empty");
}

/** A small project with one commit, then `create-agent ...agents` run in it. */
export async function installed(agents, { scope = "project", name = "repo" } = {}) {
  const repo = scratch(PROJECT, { name });
  commitAll(repo);
  expect(await repo.cli([...agents, "--scope", scope])).toMatchObject({ exitCode: 0 });
  return repo;
}

/** Each call as "ran", or as the name of the guard that blocked it. Any other error is given whole. */
export function fates({ results }) {
  return results.map(({ isError, text }) =>
    isError ? (/^(?:PreToolUse:\w+ hook error: )?([a-z]+(?:-[a-z]+)+): /.exec(text)?.[1] ?? text) : "ran",
  );
}
