import { readFileSync } from "node:fs";
import { defaultExclude, defineConfig } from "vitest/config";
import { glob } from "zx";
import { shippedJudges } from "./test/support/shipped-judges.ts";

const FILES = "test/**/*.test.ts";
/** Importing the source again for each file would take minutes, so only those that mock a module do. */
const mocking = glob
  .sync(FILES, { ignore: defaultExclude })
  .filter((file) => readFileSync(file, "utf8").includes("vi.mock("));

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

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: "100%",
    projects: [
      project({ name: "shared", include: [FILES], exclude: [...defaultExclude, ...mocking], isolate: false }),
      project({ name: "isolated", include: mocking }),
    ],
  },
});
