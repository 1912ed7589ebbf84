import { remembered } from "../core/remembered.ts";
import { analyzeWith } from "../shell/analyze.ts";
import type { Analysis, ShellOptions, SimpleCommand } from "../shell/types.ts";
import { newFolder } from "./paths/temporary.ts";
import { isNumeric } from "./printing/content.ts";
import { isSafeFileName } from "./printing/safe-names.ts";
import type { WrapperKind } from "./program.ts";
import { bareName } from "./registry.ts";
import { wrappedBy } from "./wrapping/follow.ts";

const REMOTE: WrapperKind[] = ["elsewhere", "remote-launcher"];

const isRemembered = (command: SimpleCommand) => ["git", "gh"].includes(bareName(command));

/** Everything that a Bash command could run, open or set, seen through wrappers of these kinds. */
export function analyzeShell(
  source: string | SimpleCommand,
  options: ShellOptions = {},
  follows: WrapperKind[] = ["transparent"],
): Analysis {
  return analyzeWith(
    { wrapped: (command) => wrappedBy(command, follows), isRemembered, newFolder, isNumeric, isSafeFileName },
    source,
    options,
  );
}

/** All that a command such as `ssh` or `docker exec` may run on the other side. Good only for blocking. */
export const analyzeElsewhere = (command: SimpleCommand) =>
  wrappedBy(command, REMOTE) && otherSideOf(command);

const otherSideOf = remembered((command: SimpleCommand) =>
  analyzeShell(command, { isElsewhere: true, variables: { HOME: "~" } }, [
    "transparent",
    "launcher",
    ...REMOTE,
  ]),
);
