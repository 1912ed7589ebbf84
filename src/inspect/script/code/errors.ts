import type { Jumps } from "../flow.ts";
import {
  anyOf,
  ERROR_TEXT,
  either,
  isOperation,
  literal,
  NOTHING,
  operation,
  taken,
  unknown,
  type Value,
} from "../values.ts";
import { type Of, siteOf, sourceOf, type Walk } from "./context.ts";
import { bind } from "./names.ts";
import { isMessage } from "./process.ts";
import type { Scope } from "./scope.ts";
import type { Handler, Node } from "./syntax.ts";

const CATCH_ALL = ["Exception", "BaseException"];
const CATCHES_READ = [...CATCH_ALL, "FileNotFoundError", "OSError", "IOError"];

/** Python's own errors that a handler may catch by a wider name. */
const WIDER = new Map([
  ["PermissionError", ["OSError", "IOError"]],
  ["FileNotFoundError", ["OSError", "IOError"]],
  ["FileExistsError", ["OSError", "IOError"]],
  ["TimeoutError", ["OSError", "IOError"]],
  ["KeyError", ["LookupError"]],
  ["IndexError", ["LookupError"]],
  ["NotImplementedError", ["RuntimeError"]],
]);

export function raise(walk: Walk, error: Value, node: Node): void {
  const { trace } = walk;
  if (trace.isClosed) return;
  const classes =
    error.kind === "object"
      ? (error.classes ?? []).flatMap((name) => [name, ...(WIDER.get(name) ?? [])])
      : isOperation(error, "instance")
        ? ["CalledProcessError", "SubprocessError"]
        : ["AssertionError"];
  if (error.kind === "object" && classes.includes("SystemExit")) {
    const status = error.entries.get("message")?.value ?? unknown();
    if (isMessage(status)) trace.print("stderr", status, node.at);
    trace.exit(isMessage(status) ? literal(1) : status, node.at, sourceOf(walk, node, 60), {
      isImplicit: false,
    });
    return;
  }
  const handler = walk.handlers.findLast(
    ({ catches }) =>
      catches.length === 0 ||
      (isOperation(error, "unknown") &&
        node.type === "throw" &&
        !sourceOf(walk, node).startsWith("assert")) ||
      catches.some((name) => CATCH_ALL.includes(name) || classes.includes(name)),
  );
  if (handler) {
    trace.jump(handler.jumps, { value: error, site: siteOf(walk, node) });
    return;
  }
  const listener = walk.redirects.get("uncaughtException");
  if (listener?.kind === "function") {
    listener.call(walk.isPython ? [unknown(), error, unknown()] : [error]);
    if (!trace.isClosed && !walk.isPython)
      trace.exit(trace.read(walk.exitCode, literal(0)), node.at, sourceOf(walk, node, 60));
    if (trace.isClosed) return;
  }
  trace.print(
    "stderr",
    error.kind === "object" ? (error.entries.get("message")?.value ?? unknown()) : error,
    node.at,
  );
  const failed =
    isOperation(error, "instance") && isOperation(error.args[1], "run") ? error.args[1] : undefined;
  trace.exit(literal(1), node.at, sourceOf(walk, node, 60), { thrown: true, failed });
}

export function walkTry(walk: Walk, { body, handlers: written, last }: Of<"try">, scope: Scope): Value {
  const { trace } = walk;
  // A `finally` that exits has the last word on any error.
  const overrules = last && /\bexit\(/.test(sourceOf(walk, last));
  const handlers = overrules
    ? [...written, { catches: CATCH_ALL, body: { ...last, type: "other" as const } }]
    : written;
  const [commands, openings] = [trace.facts.commands.length, trace.openings];
  const active = handlers.map(({ catches, body }) => ({
    catches,
    jumps: [] as Jumps,
    takesExit: catches.includes("SystemExit") && !/\braise\b/.test(sourceOf(walk, body)),
    swallowsExit:
      walk.isPython &&
      catches.every((name) => name === "BaseException") &&
      !handlers.some((other) => other.catches.includes("SystemExit")) &&
      !/\braise\b|\b2\b|deny|block/i.test(sourceOf(walk, body)),
  }));
  // A `return` waits for the `finally`.
  const { targets } = scope;
  const returns: Jumps = [];
  let value: Value = NOTHING;
  trace.landing((jumps) => {
    if (last?.type === "block" && targets.return) scope.targets = { ...targets, return: returns };
    walk.handlers.push(...active.toReversed());
    value = walk.value(body, scope);
    walk.handlers.length -= active.length;
    scope.targets = targets;
    jumps.push(...returns, ...active.flatMap((handler) => handler.jumps));
  });
  // Parsing the client's input does not fail, but a program may.
  const readFails = trace.openings > openings ? operation("readFails") : literal(false);
  const mayFail = ({ catches }: Handler) =>
    trace.facts.commands.length > commands
      ? unknown()
      : catches.length === 0 || catches.some((name) => CATCHES_READ.includes(name))
        ? readFails
        : literal(false);
  const handle = ({ target, body }: Handler, error: Value) => {
    if (target) bind(walk, target, error, scope, "fresh");
    return walk.value(body, scope);
  };
  for (const [index, handler] of handlers.entries()) {
    const thrown = active[index]?.jumps ?? [];
    const caught = either(thrown.length === 1 ? thrown.map(({ value }) => ({ value })) : thrown);
    if (thrown.length > 0)
      trace.when(anyOf(thrown.map(({ path }) => taken(path))), `catch ${thrown[0]?.site?.source}`, () =>
        handle(handler, caught),
      );
    else trace.when(mayFail(handler), "", () => handle(handler, unknown(ERROR_TEXT)), "error-handler");
  }
  if (last) walk.value(last, scope);
  for (const { path, ...option } of trace.isClosed ? [] : returns) {
    if (path === trace.path) trace.jump(targets.return, option);
    else
      trace.when(taken(path), path.head, () => {
        trace.jump(targets.return, option);
        return NOTHING;
      });
  }
  return value;
}
