import { afterAll, afterEach, vi } from "vitest";
import { collectCodeCaches } from "./warm-cache.ts";

afterEach(collectCodeCaches);

// Test files share a process.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
