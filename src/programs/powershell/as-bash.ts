import { Refusal } from "../../core/refusal.ts";
import { parseSource } from "../../shell/powershell/statements.ts";
import { type Node, sourceOf } from "../../shell/powershell/syntax.ts";
import { runBody } from "./statements.ts";
import type { Translation } from "./translation.ts";

const MAX_LENGTH = 200_000;
const MAX_WORK = 400_000;

/** A fault in our reading, such as too deep a recursion, must not let the call pass. */
export function refusing<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError
      ? new Refusal("the command is too involved to read; simplify it")
      : error;
  }
}

export function parsePowerShell(text: string, oddities: string[] = []): Node {
  if (text.length > MAX_LENGTH) throw new Refusal("the PowerShell command is too long to check; split it up");
  return refusing(() => parseSource(sourceOf(text, 0, oddities)));
}

export function translate(tree: Node, proof?: Translation["proof"]): string {
  const script: Translation = {
    proof,
    lines: [],
    variables: new Map(),
    defined: new Map(),
    locations: [],
    depth: 0,
    work: MAX_WORK,
  };
  refusing(() => runBody(script, tree));
  return script.lines.join("\n");
}

/** For a guard that refuses by list: the Bash that runs the same programs and touches the same files. */
export function powerShellAsBash(text: string): string {
  return translate(parsePowerShell(text));
}
