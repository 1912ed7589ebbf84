import { UserError } from "../core/errors.ts";

/** For a file that an export depends on. `cause` starts with its path. */
export function unusable(code: string, cause: string): UserError {
  return new UserError(code, `${cause}.`, "Repair it, then export again.");
}
