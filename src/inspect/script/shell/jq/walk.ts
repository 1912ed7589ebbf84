import { merge, someOf } from "../../code/collections.ts";
import type { Trace } from "../../trace.ts";
import {
  either,
  literal,
  NOTHING,
  newObject,
  not,
  type Option,
  operation,
  setEntry,
  stringOf,
  unknown,
  type Value,
} from "../../values.ts";
import { added, BY_NAME, indexed } from "./functions.ts";
import type { Filter } from "./parse.ts";

type Emit = (value: Value) => void;
type Definition = (self: Value, args: Filter[], caller: Names, emit: Emit) => void;
/** Variables, with their `$`, and the functions that a filter defines. */
export type Names = Map<string, Definition>;

export const constant =
  (value: Value): Definition =>
  (_self, _args, _caller, emit) =>
    emit(value);

/** The keys of `.a.b`. */
function keysOf(filter: Filter): string[] | undefined {
  if (filter.type !== "call") return undefined;
  if (filter.name === ".") return [];
  const [owner, key] = filter.name === "[]" ? filter.args : [];
  const [above, name] = [owner && keysOf(owner), key?.type === "value" ? stringOf(key.value) : undefined];
  return above && name !== undefined ? [...above, name] : undefined;
}

function withEntry(owner: Value, [key, ...below]: string[], value: Value, at: number): Value {
  if (key === undefined) return value;
  const copy = newObject(at);
  merge(copy, owner);
  setEntry(
    copy,
    key,
    withEntry(copy.entries.get(key)?.value ?? (copy.open ? unknown() : NOTHING), below, value, at),
    at,
  );
  return copy;
}

/** Follows a jq filter down every branch. Each value that it may give has the path on which it does. */
export class FilterWalk {
  /** The statuses with which it may stop. */
  readonly halts: Option[] = [];
  readonly #trace: Trace;

  constructor(trace: Trace) {
    this.#trace = trace;
  }

  outputs(filter: Filter, self: Value, names: Names): Option[] {
    const [start, found] = [this.#trace.path, [] as Option[]];
    this.#run(filter, self, names, (value) =>
      found.push({ value, path: this.#trace.path === start ? undefined : this.#trace.path }),
    );
    return found;
  }

  #one(filter: Filter | undefined, self: Value, names: Names): Value {
    const found = filter ? this.outputs(filter, self, names) : [];
    const sure = found.filter(({ path }) => !path);
    if (sure.length === 0) return either([...found, { value: NOTHING }]);
    return found.length === 1 ? either(found) : unknown(...found.map(({ value }) => value));
  }

  #when(test: Value, work: () => void): void {
    if (test.kind === "literal" && !test.value) return;
    this.#trace.when(test, "", () => {
      work();
      return NOTHING;
    });
  }

  #bind(pattern: Filter, value: Value, names: Names): void {
    if (pattern.type === "object") {
      for (const { key, value: inner, at } of pattern.entries)
        this.#bind(inner, indexed(this.#trace, value, this.#one(key, value, names), at), names);
    } else if (pattern.type === "call" && pattern.name.startsWith("$"))
      names.set(pattern.name, constant(value));
  }

  #run(filter: Filter | undefined, self: Value, names: Names, emit: Emit): void {
    this.#trace.spend();
    if (filter?.type === "value") emit(filter.value);
    else if (filter?.type === "call") {
      const defined = names.get(filter.name);
      if (defined) defined(self, filter.args, names, emit);
      else this.#call(filter, self, names, emit);
    } else if (filter?.type === "object") {
      const object = newObject(filter.at);
      for (const { key, value, at } of filter.entries) {
        const name = stringOf(this.#one(key, self, names));
        if (name === undefined) object.open = true;
        else setEntry(object, name, this.#one(value, self, names), at);
      }
      emit(object);
    } else if (filter?.type === "bind") {
      this.#run(filter.source, self, names, (value) => {
        const inner = new Map(names);
        this.#bind(filter.pattern, value, inner);
        this.#run(filter.body, self, inner, emit);
      });
    } else if (filter) {
      // The body does not see its own name, so recursion gives what is not known.
      const defined: Definition = (input, args, caller, give) => {
        const inner = new Map(names);
        for (const [index, param] of filter.params.entries())
          inner.set(
            param,
            param.startsWith("$")
              ? constant(this.#one(args[index], input, caller))
              : (own, _args, _caller, out) => this.#run(args[index], own, caller, out),
          );
        this.#run(filter.body, input, inner, give);
      };
      this.#run(filter.rest, self, new Map(names).set(filter.name, defined), emit);
    }
  }

  #call({ name, args, at }: Filter & { type: "call" }, self: Value, names: Names, emit: Emit): void {
    const trace = this.#trace;
    const [first, second, third] = args;
    const one = (filter?: Filter, input = self) => this.#one(filter, input, names);
    const run = (filter?: Filter, give = emit, input = self) => this.#run(filter, input, names, give);
    switch (name) {
      case "empty":
        break;
      case "|":
        run(first, (value) => run(second, emit, value));
        break;
      case ",":
        for (const arg of args) run(arg);
        break;
      case "first":
        emit(
          first
            ? (this.outputs(first, self, names)[0]?.value ?? NOTHING)
            : indexed(trace, self, literal(0), at),
        );
        break;
      case "try":
        run(first);
        break;
      case "select":
        this.#when(one(first), () => emit(self));
        break;
      case "if": {
        const test = one(first);
        this.#when(test, () => run(second));
        this.#when(not(test), () => run(third));
        break;
      }
      case "[":
        emit({ kind: "list", items: first ? this.outputs(first, self, names) : [] });
        break;
      case "[]":
        run(first, (owner) => {
          if (third) emit(operation("slice", [owner, one(second), one(third)]));
          else if (second) emit(indexed(trace, owner, one(second), at));
          else
            trace.each(owner, "", (item) => {
              emit(item);
              return NOTHING;
            });
        });
        break;
      case "any":
      case "all": {
        const tests = second
          ? ({
              kind: "list",
              items: this.outputs({ type: "call", name: "|", args, at }, self, names),
            } as const)
          : trace.each(self, "", (item) => (first ? one(first, item) : item));
        emit(someOf(tests, name === "all"));
        break;
      }
      case "IN":
        emit(
          second || !first
            ? unknown(self)
            : trace.compare("contains", one({ type: "call", name: "[", args, at }), self, at),
        );
        break;
      case "=":
      case "|=":
      case "+=": {
        const keys = first && keysOf(first);
        const value =
          name === "="
            ? one(second)
            : name === "|="
              ? one(second, one(first))
              : added(one(first), one(second), at);
        emit(keys ? withEntry(self, keys, value, at) : unknown(self));
        break;
      }
      case "halt_error":
        trace.print("stderr", self, at);
        this.halts.push({
          value: first ? one(first) : literal(5),
          path: trace.path,
          site: { at, source: name },
        });
        break;
      default: {
        const builtin = BY_NAME.get(name);
        // Another function may give its arguments any input, so their paths are not those of ours.
        const values = args.map((arg) => one(arg, builtin ? self : unknown()));
        emit(builtin ? builtin(self, values, { trace, at, name }) : unknown(self, ...values));
      }
    }
  }
}
