import { errorCode } from "../errors.ts";
import { IS_WINDOWS } from "../platform.ts";

const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const PAUSES_MS = [10, 50, 200, 500, 1000];

/** Windows replaces no file that a virus scanner, an editor or the client has open. They soon let go. */
export function whenFree(change: () => void, pauses = IS_WINDOWS ? PAUSES_MS : []): void {
  for (const pause of pauses) {
    try {
      change();
      return;
    } catch (error) {
      if (!IN_USE.includes(errorCode(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  change();
}
