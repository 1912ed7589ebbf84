import type { Facts } from "../facts.ts";
import type { Literal } from "../values.ts";

/** An entry with no key is a spread. */
export type Property = { key?: Node; value: Node };

export type Shape =
  | { type: "literal"; value: Literal["value"] }
  | { type: "regex"; source: string; flags: string }
  | { type: "name"; name: string }
  /** `member` is what is taken from it, which in Python may be a module too. */
  | { type: "import"; module: string; member?: string }
  | { type: "member"; object: Node; key: Node }
  /** `named` is an object of keyword arguments. The one argument of a tag is its template. */
  | { type: "call"; callee: Node; args: Node[]; named?: Node; isTag?: boolean }
  | { type: "object"; entries: Property[] }
  | { type: "list" | "template" | "block"; items: Node[] }
  /** Written as Python writes them: `and`, `not`, `==`, `in`. */
  | { type: "operator"; operator: string; operands: Node[] }
  | {
      type: "function";
      name: string;
      params: Node[];
      body: Node;
      isGetter?: boolean;
      isCached?: boolean;
      isManager?: boolean;
    }
  /** Under a `@contextmanager`, `body` runs at that function's `yield`. `otherwise` is for any other manager. */
  | { type: "with"; manager: Node; target?: Node; body: Node; otherwise: Node }
  | { type: "decorated"; decorator: Node; value: Node }
  | { type: "class"; name: string; bases: Node[]; members: Node }
  /** `declares` makes the name local. Only a `fresh` one forgets what it held. */
  | { type: "assign"; target: Node; value: Node; declares?: "fresh" | "local" }
  | { type: "default"; target: Node; value: Node }
  | { type: "if"; test: Node; yes: Node; no?: Node }
  /** With no `over`, it runs an unknown number of times. A comprehension gives a list of what its body yields. */
  | { type: "loop"; target?: Node; over?: Node; body: Node; isComprehension?: boolean }
  | { type: "try"; body: Node; handlers: Handler[]; last?: Node }
  | { type: "return" | "throw" | "spread" | "yield"; value: Node }
  | { type: "break" | "continue" | "other" };

export interface Handler {
  /** The names of the classes. None is every error. */
  catches: string[];
  target?: Node;
  body: Node;
}

/** The little language that Python, JavaScript and TypeScript are all lowered to. Everything in it has a value. */
export type Node = Shape & { at: number; end: number };

/** What a parser notes on its way. */
export type Notes = Pick<Facts, "literals" | "moduleUses"> & { words: string[] };

/** Throws a SyntaxError, with the offset as `pos`, at code that it cannot read. */
export type Lowering = (source: string, notes: Notes) => Node;

/** Gives a shape its place, unless it has one. */
export function placed(shape: Shape, at: number, end: number): Node {
  const node = shape as Node;
  node.at ??= at;
  node.end ??= end;
  return node;
}

/** `del` and `delete`, as a call. */
export function deletion(target: Node): Shape {
  if (target.type !== "member") return { type: "other" };
  const callee: Node = { type: "name", name: "delete from", at: target.at, end: target.end };
  return { type: "call", callee, args: [target.object, target.key] };
}
