import type { SimpleCommand } from "../shell/types.ts";
import { basicReader, whyNotReader } from "./basic.ts";
import { fileReaders } from "./programs/files.ts";
import { gitReader } from "./programs/git.ts";
import { githubReader } from "./programs/github.ts";
import { systemReaders } from "./programs/system.ts";
import { asksVersion, toolchainReaders } from "./programs/toolchains.ts";
import { ANY, lookUpReader, type Reader } from "./reader.ts";

const found = new Map<string, Reader | undefined>();

/** Tables are built only as far as a command needs them, since a hook starts afresh for every call. */
export function readerFor(name: string): Reader | undefined {
  if (!found.has(name)) found.set(name, search(name));
  return found.get(name);
}

function search(name: string): Reader | undefined {
  if (name === "git") return gitReader();
  if (name === "gh") return githubReader();
  return (
    basicReader(name) ??
    lookUpReader(fileReaders(), name) ??
    lookUpReader(toolchainReaders(), name.replace(/^(python3|pip3)\.\d+$/, "$1")) ??
    lookUpReader(systemReaders(), name)
  );
}

/** Why the command is not one that only reads; undefined when it is. */
export function whyNotReadOnly(command: SimpleCommand): string | undefined {
  const why = whyNotReader(command, readerFor);
  const [only, other] = command.args;
  const isQuestion = why && only?.known && !other && asksVersion(command.name ?? "", only.text);
  return isQuestion ? whyNotReader(command, () => ANY) : why;
}
