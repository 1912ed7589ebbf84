import { posix } from "node:path";
import type { Word } from "../../shell/types.ts";
import { argumentsFit, maybe, oneOf } from "../forms.ts";
import { NEW_TEMPORARY } from "./wildcards.ts";

const NAME = /^[\w.-]+$/;
/** With `-p`, or a template that is not under /tmp, the folder may be anywhere. */
const IN_TEMPORARY = oneOf(
  [/^(-q?dq?|--directory)$/, maybe(["-t", NAME], /^\/tmp\/[\w.-]+$/)],
  ["-dt", NAME],
);

/** The stand-in for `$(mktemp -d)`, or for a path inside it. */
export function newFolder({ pieces: [part, rest = "/", more] }: Word): string | undefined {
  if (typeof part !== "object" || part.kind !== "output" || typeof rest !== "string" || more)
    return undefined;
  const [writer, other] = part.writers;
  const isNew =
    writer?.name === "mktemp" && !other && !writer.env.has("TMPDIR") && argumentsFit(writer, IN_TEMPORARY);
  return isNew && rest[0] === "/" && !rest.includes("..") ? posix.resolve(NEW_TEMPORARY + rest) : undefined;
}
