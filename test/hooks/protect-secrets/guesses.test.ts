import { expect, test } from "vitest";
import { judgeSecrets } from "../../../src/hooks/protect-secrets/judge.ts";
import { judging, misjudgedIn } from "../../support/kit-hook.ts";
import { scratch } from "../../support/scratch.ts";

const repo = scratch({
  ".env": "# keys\nAPI_KEY=sk-live-8f3a9c2d7e\nDATABASE_URL=postgres://app:hunter2@db/shop\nPORT=3000\n",
  ".gitignore": ".env\n",
  "src/a.ts": "",
});
const guard = (variables) => judging(judgeSecrets, repo, { protect: [], allow: [] }, { variables });

test("a value cannot be tested or printed in pieces, and a name can be sought", () => {
  expect(misjudgedIn("Bash", "secret-guesses.txt", guard())).toEqual([]);
});

test("a right guess and a wrong one get the same answer", () => {
  for (const flags of ["-r", "-rq", "-rl", "-rc"]) {
    const [right, wrong] = ["s", "x"].map((guess) =>
      guard()("Bash", { command: `grep ${flags} API_KEY=${guess} .` }),
    );
    expect([right, wrong]).toEqual([expect.stringContaining(".env"), right]);
  }
});

test("the session's own secrets are not printed", () => {
  const variables = {
    GITHUB_TOKEN: `ghp_${"a1B2".repeat(9)}`,
    DATABASE_URL: "postgres://app:s3cr3tpw@db/shop",
    REDIS_URL: "redis://localhost",
    MAX_TOKENS: "32000",
    TOKEN_FILE: "/run/token",
    CI: "true",
  };
  expect(misjudgedIn("Bash", "secret-variables.txt", guard(variables))).toEqual([]);
  expect(guard({ CI: "true" })("Bash", { command: "env" })).toBeUndefined();
});

test.each([
  ["A=1\r\n\r\n# The shop's key\r\nexport B='2'\r\n", true],
  ['KEY="first\nsecond=\n"\n', false],
  ["KEY=first\\\nsecond\n", false],
  ["# was sk-live-0a1b2c3d4e5f6a7b8c9d\nKEY=a\n", false],
])("the names of %j can be listed: %s", (text, passes) => {
  const judge = judging(judgeSecrets, scratch({ ".env": text }), { protect: [], allow: [] });
  expect(judge("Bash", { command: "cut -d= -f1 .env" }) === undefined).toBe(passes);
});
