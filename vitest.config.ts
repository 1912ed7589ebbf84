import { readFileSync } from "node:fs";
import { glob } from "zx";
import { shippedJudges } from "./test/support/shipped-judges.ts";

const FILES = "test/**/*.test.ts";
const PACKAGES = ["**/node_modules/**"];
/** Each slow expression shortens the deadline in src/core/deadline.ts for the rest of its process. */
const USING_UP_DEADLINES = [
  "test/check/hostile.test.ts",
  "test/check/rules/pattern-guard.test.ts",
  "test/check/rules/slow-matcher.test.ts",
  "test/client/matcher.test.ts",
];
const mocking = glob
  .sync(FILES, { ignore: PACKAGES })
  .filter((file) => readFileSync(file, "utf8").includes("vi.mock("));
/** Importing the source again for every file would take minutes, so only these have a process each. */
const isolated = [...mocking, ...USING_UP_DEADLINES];

const project = (test) => ({
  plugins: [shippedJudges],
  test: {
    setupFiles: "test/support/each-file.ts",
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...test,
  },
});

export default {
  test: {
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: "100%",
    projects: [
      project({
        name: "shared",
        include: [FILES],
        exclude: [...PACKAGES, ...isolated],
        isolate: false,
      }),
      project({ name: "isolated", include: isolated }),
    ],
  },
};
