import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../errors.ts";
import { forceable } from "../force.ts";
import { isInside } from "../paths.ts";
import type { FileChange } from "../plan.ts";
import { entryAt, realPath } from "../real-paths.ts";
import { rememberedByText } from "../remembered.ts";

/** Where changes really land. A write goes through a link and leaves it in place; a delete takes the link. */
export function landed(root: string, changes: FileChange[], followLinks: boolean): FileChange[] {
  const landing: (path: string) => string = rememberedByText((path) => {
    const parent = dirname(path);
    if (!entryAt(path) && path !== parent)
      return landing(parent) === parent ? path : join(landing(parent), basename(path));
    if (existsSync(path)) return realPath(path);
    const hint = "Repair or delete the link, then run this again.";
    throw new UserError("broken-link", `${path} is a link to nothing.`, hint);
  });
  function destination({ path, after, local }: FileChange): string {
    if (local) return realPath(path);
    if (!isInside(root, path)) {
      throw new UserError("outside", `${path} is outside ${root}.`, "Use a plain name. Nothing was written.");
    }
    const real = after === null ? join(landing(dirname(path)), basename(path)) : landing(path);
    if (!followLinks && !isInside(landing(root), real)) {
      const hint = "Nothing was written. Pass --force to write through the link.";
      throw forceable(
        new UserError("outside", `${path} leads out of the project, to ${real}.`, hint),
        "link",
      );
    }
    return real;
  }
  return changes.map((change) => ({ ...change, path: destination(change) }));
}
