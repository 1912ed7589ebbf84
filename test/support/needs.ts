import { execaSync } from "execa";

/** Set by `.ci/run`, which installs everything: no test may skip for want of a program. */
export const FULL = process.env.CREATE_AGENT_FULL === "1";

/** Whether to skip a test that needs `program`. */
export function lacks(program) {
  return !FULL && execaSync("sh", ["-c", 'command -v "$0"', program], { reject: false }).failed;
}

/** The cells of a matrix that repeat one check: all of them under FULL, and else those that `isKept`. */
export function cells(all, isKept) {
  return FULL ? all : all.filter(isKept);
}
