import type { Facts, Print } from "../facts.ts";
import { isKnownAnswer } from "../printed.ts";
import type { Sources } from "../sources.ts";
import { Trace } from "../trace.ts";
import {
  concat,
  isStopFlag,
  literal,
  NOTHING,
  nameOf,
  newObject,
  operation,
  taken,
  unknown,
  type Value,
} from "../values.ts";
import { invoke, mayExitWith } from "./call.ts";
import { asText, join, merge, withAutoValues } from "./collections.ts";
import { siteOf, sourceOf, type Walk } from "./context.ts";
import { walkLogic, walkLoop, walkWith } from "./control.ts";
import { raise, walkTry } from "./errors.ts";
import { defineFunction, walkCall } from "./functions.ts";
import { itemsOf, listFrom, objectOf } from "./literals.ts";
import { memberOf } from "./members.ts";
import { importModule, walkFile } from "./modules.ts";
import { bind, readName, startedWith } from "./names.ts";
import { applyOperator, pythonFlag } from "./operators.ts";
import { Scope } from "./scope.ts";
import type { Lowering, Node } from "./syntax.ts";

function evaluate(walk: Walk, node: Node, scope: Scope): Value {
  const { trace } = walk;
  const of = (inner?: Node) => (inner ? walk.value(inner, scope) : NOTHING);
  trace.spend();
  switch (node.type) {
    case "literal":
      return literal(node.value, node.at);
    case "regex":
      return operation("regex", [literal(node.source, node.at), literal(node.flags)]);
    case "name":
      return readName(walk, node, scope);
    case "import":
      return importModule(walk, node.module, node.at, node.member);
    case "member":
      return startedWith(walk, memberOf(trace, of(node.object), of(node.key), node.key.at), node.at);
    case "call":
      return walkCall(walk, node, scope);
    case "object":
      return objectOf(walk, node, scope);
    case "list":
      return listFrom(walk, node.items, scope);
    case "template": {
      const textOf = (part: Value) => {
        // A shell's tag makes a word of each item.
        if (!walk.isPython && part.kind === "list") return join(part, literal(" "));
        return walk.isPython && isStopFlag(part) ? pythonFlag(trace, part) : asText(part);
      };
      const text = concat(node.items.map(of).map(textOf));
      return isStopFlag(text) ? asText(text) : text;
    }
    case "block":
      trace.sequence(node.items, (item) => {
        walk.statement = item;
        of(item);
      });
      return NOTHING;
    case "operator":
      if (node.operator === "and" || node.operator === "or") return walkLogic(walk, node, scope);
      if (
        node.operator === "typeof" &&
        node.operands[0]?.type === "name" &&
        !scope.find(node.operands[0].name)
      )
        return unknown();
      return applyOperator(trace, node.operator, node.operands.map(of), node.at);
    case "function":
      return defineFunction(walk, node, scope);
    case "decorated": {
      // A library's decorator is taken to leave the function as it is.
      const [decorator, value] = [of(node.decorator), of(node.value)];
      if (nameOf(decorator) === "atexit.register") walk.redirects.set("exit", value);
      if (decorator.kind !== "function" && value.kind === "function")
        return { ...value, call: (...given) => mayExitWith(trace, value.call(...given), node.at) };
      const result = decorator.kind === "function" ? decorator.call([value]) : value;
      return result.kind === value.kind ? result : value;
    }
    case "class": {
      const bases = node.bases.map(of);
      const classes = [
        node.name,
        ...bases.flatMap((base) => (base.kind === "object" ? (base.classes ?? []) : nameOf(base))),
      ];
      const inside = new Scope(scope);
      trace.assign(inside.declare("super", true), bases[0] ?? NOTHING);
      const known = bases.filter(({ kind }) => kind !== "name");
      const type = { ...newObject(node.at), classes, open: known.length < bases.length };
      merge(
        type,
        ...known,
        withAutoValues(
          walk.value(node.members, inside),
          classes.some((name) => name.endsWith("Enum")),
        ),
      );
      const announce =
        known[0]?.kind === "object" ? known[0].entries.get("__init_subclass__")?.value : undefined;
      if (announce?.kind === "function") announce.call([], undefined, type);
      return type;
    }
    case "assign": {
      const value = of(node.value);
      if (
        node.value.type === "function" &&
        node.target.type === "name" &&
        node.target.name === node.value.name
      )
        walk.declared.add(node.value);
      bind(walk, node.target, value, scope, node.declares, siteOf(walk, node));
      return value;
    }
    case "if":
      return trace.choose(
        of(node.test),
        sourceOf(walk, node.test),
        () => of(node.yes),
        () => of(node.no),
      );
    case "loop":
      return walkLoop(walk, node, scope);
    case "try":
      return walkTry(walk, node, scope);
    case "throw":
      raise(walk, of(node.value), node);
      return NOTHING;
    case "with":
      return walkWith(walk, node, scope);
    case "yield":
      if (scope.served) return invoke(scope.served, of(node.value));
      for (const { value, path } of itemsOf(walk, [node.value], scope))
        scope.targets.yield?.push({
          value,
          path: path ? trace.when(taken(path), "", () => value).path : trace.path,
        });
      return NOTHING;
    case "return":
    case "break":
    case "continue": {
      const value = node.type === "return" ? of(node.value) : NOTHING;
      trace.holds(value, "return", node.at);
      if (!trace.isClosed) trace.jump(scope.targets[node.type], { value, site: siteOf(walk, node) });
      return NOTHING;
    }
    default:
      return unknown();
  }
}

const isPlainAnswer = (print: Print) =>
  isKnownAnswer(print) && print.objects.every(({ entries }) => !entries.has("hookSpecificOutput"));

/** Follows a Python, JavaScript or TypeScript program, with each function's body in place of its calls. */
export function codeFacts(sources: Sources, lower: Lowering, isPython: boolean): Facts {
  const trace = new Trace(sources.around.handed);
  const walk: Walk = {
    trace,
    notes: { words: [], literals: trace.facts.literals, moduleUses: trace.facts.moduleUses },
    sources,
    lower,
    isPython,
    modules: new Map(),
    searched: [],
    redirects: new Map(),
    functions: new Map(),
    declared: new Set(),
    handlers: [],
    exitCode: [],
    exports: newObject(0),
    value: (node, scope) => evaluate(walk, node, scope),
  };
  walkFile(walk, sources.main);
  if (!trace.isClosed) invoke(walk.redirects.get("exit"), trace.read(walk.exitCode, literal(0)));
  const last = walk.exitCode.at(-1)?.site;
  if (last && !trace.isClosed)
    trace.exit(trace.read(walk.exitCode, literal(0)), last.at, last.source, { isImplicit: false });
  const { objects, prints } = trace.facts;
  const [built, said] = [objects.length, prints.length];
  const words = walk.notes.words.join(" ");
  const buildsNames = /\b(globals|locals|getattr|eval|default)\b/.test(words);
  for (const [node, value] of walk.functions) {
    if (trace.wasCalled(node) || value.kind !== "function" || node.at >= sources.main.length) continue;
    const isOnlyCalledByName = walk.declared.has(node) || node.isGetter;
    if (!buildsNames && isOnlyCalledByName && trace.isDeadCode(node.name, words)) continue;
    trace.when(unknown(), node.name, () => value.call(node.params.map(() => unknown())), "function");
  }
  // Where every answer is known, what the other functions would build is none of them.
  const answers = prints.filter(({ stream }) => stream === "stdout");
  if (prints.length === said && !trace.facts.isPartial && answers.length > 0 && answers.every(isPlainAnswer))
    objects.length = built;
  return { ...trace.facts, words };
}
