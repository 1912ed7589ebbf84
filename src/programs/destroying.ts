import type { SimpleCommand } from "../shell/types.ts";
import { type Form, fits } from "./forms.ts";

export const WIPES_DISK = "can wipe a disk. Leave this to the user";
export const DELETES_REMOTE = "deletes data that this machine cannot bring back. Leave this to the user";
export const DELETES_UNTRACKED =
  "deletes untracked files for good. `git clean -n` lists them; remove those you made by name";
export const REMOVES_HOOKS = "removes the git hooks. Leave them on, and fix what they report";

/** It destroys when its arguments, as far as they are known, have this form and none is `harmless`. */
export function destroysWith(why: string, form: Form, harmless: string[] = []) {
  return ({ args }: SimpleCommand): string | undefined => {
    const texts = args.map(({ text }) => text);
    const isHarmless = texts.some((text) => /^--(help|dry-?run)\b/.test(text) || harmless.includes(text));
    return !isHarmless && fits(texts, form) ? why : undefined;
  };
}
