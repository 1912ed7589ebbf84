import type { History, Jumps } from "../flow.ts";
import type { Sources } from "../sources.ts";
import type { Trace } from "../trace.ts";
import type { ObjectValue, Option, Value } from "../values.ts";
import type { Scope } from "./scope.ts";
import type { Lowering, Node, Notes } from "./syntax.ts";

/** The key of what `module.exports` is set to, if that is no plain object. */
export const WHOLE_MODULE = "module.exports";

export type Of<Type> = Node & { type: Type };

/** What the parts of the Python, JavaScript and TypeScript reader ask of one another. */
export interface Walk {
  trace: Trace;
  notes: Notes;
  sources: Sources;
  lower: Lowering;
  isPython: boolean;
  modules: Map<string, Value>;
  /** The folders that were added to `sys.path`. */
  searched: string[];
  redirects: Map<string, Value>;
  functions: Map<Of<"function">, Value>;
  /** The functions that can be reached only by their names. */
  declared: Set<Node>;
  /** The handlers in force, innermost last. */
  handlers: { catches: string[]; jumps: Jumps; swallowsExit: boolean; takesExit: boolean }[];
  exitCode: History;
  /** The statement that was begun last. */
  statement?: Node;
  /** Those of the file that is being walked. */
  exports: ObjectValue;
  /** Walks a node, and gives its value. */
  value(node: Node, scope: Scope): Value;
}

export function sourceOf(walk: Walk, { at, end }: Node, length = 300): string {
  const text = walk.sources.text.slice(at, Math.min(end, at + length));
  return text.endsWith(";") ? text.slice(0, -1) : text;
}

export function siteOf(walk: Walk, node: Node): Option["site"] {
  return { at: node.at, source: sourceOf(walk, node, 60) };
}
