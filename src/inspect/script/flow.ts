import { encloses, noFacts, type Step } from "./facts.ts";
import {
  anyOf,
  type Block,
  either,
  isOperation,
  listOf,
  literal,
  MAX_OPTIONS,
  not,
  type Option,
  operation,
  optionsOf,
  TRUE,
  taken,
  unknown,
  type Value,
} from "./values.ts";

/** Far above what the longest hooks take, and a small part of a second. */
const MAX_WORK = 60_000;
const MAX_CALLS = 60;
const MAX_RECURSION = 4;
const MAX_ASSIGNMENTS = 40;
/** A longer list is walked once, with an item that is not known. */
const MAX_ITEMS = 80;

/** A text's words or lines, or a part of them. */
const isWordList = (value: Value | undefined): boolean =>
  value?.kind === "operation" &&
  (/^(split|filled|lines)$/.test(value.operator) ||
    (/^(zip|slice)$/.test(value.operator) && isWordList(value.args[0])));

export function visible(path: Block): Block {
  let block = path;
  while (block.kind === "rest" && block.parent) block = block.parent;
  return block;
}

/** Each value that a variable was given, oldest first. */
export type History = (Option & { path: Block })[];

/** A function, loop or `try` that is being walked, with the places that leave it early. */
export type Jumps = History;

/** Walks code down every branch at once, and keeps the conditions of each. It throws a RangeError at code that is too much to follow. */
export class Flow {
  readonly facts = noFacts();
  path: Block = { kind: "top", head: "", test: TRUE, depth: 0 };
  /** The top level of an imported file is being walked. */
  isIncluded = false;
  /** The functions that are being walked, outermost first. */
  readonly calls: { name: string; key: object }[] = [];
  readonly #callCounts = new Map<object, number>();
  /** The paths that go no further, for now or for good. */
  readonly #closed = new Map<Block, "jump" | "exit">();
  /** The jumps whose targets have not been reached. */
  #pending: Block[] = [];
  #order = 0;
  #work = 0;

  spend(work = 1): void {
    this.#work += work;
    if (this.#work > MAX_WORK) throw new RangeError("too much code to follow");
  }

  step(at: number): Step {
    return { at, order: this.#order++, path: this.path, block: visible(this.path) };
  }

  get isClosed(): boolean {
    return this.#closed.has(this.path);
  }

  protected child(kind: Block["kind"], test: Value, head = ""): Block {
    return { parent: this.path, kind, test, head: head.slice(0, 300), depth: this.path.depth + 1 };
  }

  /** Walks code that runs only if `test` holds. */
  when(
    test: Value,
    head: string,
    walk: () => Value,
    kind: Block["kind"] = "branch",
  ): Option & { end?: string } {
    const outer = this.path;
    const path = this.child(kind, test, head);
    this.path = path;
    const value = walk();
    const end = this.#closed.get(this.path) && (this.path === path ? this.#closed.get(path) : "jump");
    this.path = outer;
    return { value, path, end };
  }

  choose(test: Value, head: string, yes: () => Value, no: () => Value): Value {
    if (test.kind === "literal") return test.value ? yes() : no();
    const arms = [this.when(test, head, yes), this.when(not(test), `! ${head}`, no)];
    if (arms.every(({ end }) => end))
      this.#closed.set(this.path, arms.every(({ end }) => end === "exit") ? "exit" : "jump");
    return either(arms.map(({ value, path }) => ({ value, path })));
  }

  /** Walks `work` for each thing that a value may be, where that is the one that holds. */
  branching(value: Value, work: (option: Value) => Value): Value {
    if (value.kind !== "either") return work(value);
    if (optionsOf(value).length > MAX_OPTIONS) return work(unknown(value));
    const earlier: Value[] = [];
    return either(
      value.options.map((option) => {
        const holds = option.path ? taken(option.path) : TRUE;
        const test = operation("and", [holds, not(anyOf([...earlier]))]);
        earlier.push(holds);
        return {
          ...option,
          value: this.when(test, "", () => this.branching(option.value, work), "rest").value,
        };
      }),
    );
  }

  /** Walks statements in turn. Those after a jump that may be taken run only if it is not. */
  sequence<Item>(items: readonly Item[], walk: (item: Item) => void): void {
    for (const item of items) {
      if (this.isClosed) return;
      const before = this.#pending.length;
      walk(item);
      if (this.#pending.length > before && !this.isClosed)
        this.path = this.child("rest", not(anyOf(this.#pending.slice(before).map(taken))));
    }
  }

  jump(target: Jumps | undefined, option: Option): void {
    if (!target) return;
    target.push({ ...option, path: this.path });
    this.#pending.push(this.path);
    this.#closed.set(this.path, "jump");
  }

  /** Walks code that may be left early, and goes on from where it began. */
  landing(walk: (jumps: Jumps) => void): Jumps {
    const [start, before] = [this.path, this.#pending.length];
    const jumps: Jumps = [];
    walk(jumps);
    const own = new Set(jumps.map(({ path }) => path));
    this.#pending = this.#pending.filter((path, index) => index < before || !own.has(path));
    if (jumps.length > 0 && this.#closed.get(start) === "jump") this.#closed.delete(start);
    this.path = start;
    return jumps;
  }

  /** Walks a subshell, which an exit leaves as a `return` would. */
  aside<Result>(walk: () => Result): Result {
    const [start, before] = [this.path, this.#pending.length];
    const result = walk();
    this.#pending.length = Math.min(before, this.#pending.length);
    this.#closed.delete(start);
    this.path = start;
    return result;
  }

  /** Walks a function's body, unless it calls itself or has been walked too often. */
  call(key: object, name: string, walk: () => Value, mayRecur = false): Value {
    const count = this.#callCounts.get(key) ?? 0;
    if (this.calls.filter((call) => call.key === key).length > (mayRecur ? MAX_RECURSION : 0))
      return unknown();
    if (count >= MAX_CALLS * (name ? 1 : 10) || (count > 0 && this.#work > MAX_WORK / 2)) {
      this.facts.isPartial = true;
      return unknown();
    }
    this.#callCounts.set(key, count + 1);
    this.calls.push({ name, key });
    const value = walk();
    this.calls.pop();
    return value;
  }

  wasCalled(key: object): boolean {
    return this.#callCounts.has(key);
  }

  /** Walks a loop's body for each item of a list that is written out, or else once. Gives what each pass came to. */
  each(over: Value, head: string, walk: (item: Value, index: Value) => Value): Value {
    // The loop gets what a function makes of each item and its place.
    const [list, shape] = isOperation(over, "indexed") ? over.args : [];
    if (list && shape?.kind === "function")
      return this.each(list, head, (...both) => walk(shape.call(both), both[1]));
    const isKnown = over.kind === "list" && over.items.length <= MAX_ITEMS && this.#work < MAX_WORK / 2;
    if (isWordList(over) && this.#work < MAX_WORK / 10) return this.#eachWord(over, head, walk);
    if (!isKnown) {
      // There are no matches to walk where a search finds nothing.
      const [found] = isOperation(over, "unknown") && over.args.length === 1 ? over.args : [];
      const test = operation("and", [isOperation(found, "search") ? found : over, unknown()]);
      return unknown(over, listOf([this.when(test, head, () => walk(unknown(over), unknown())).value]));
    }
    const items: Option[] = [];
    const isFixed = over.items.every(({ path }) => !path);
    this.sequence([...over.items], ({ value, path }) => {
      const pass = () => walk(value, isFixed ? literal(items.length) : unknown());
      items.push(path ? this.when(taken(path), head, pass) : { value: pass() });
    });
    return { kind: "list", items };
  }

  /** The first three words are walked by themselves, which is enough to work out what a short trial command does. */
  #eachWord(words: Value, head: string, walk: (item: Value, index: Value) => Value): Value {
    const items: Option[] = [];
    this.sequence([literal(0), literal(1), literal(2), undefined], (index) => {
      const isThere = operation("less", [index ?? literal(3), operation("length", [words])]);
      const test = index ? isThere : operation("and", [isThere, unknown()]);
      items.push(
        this.when(test, head, () =>
          walk(index ? operation("index", [words, index]) : unknown(words), index ?? unknown()),
        ),
      );
    });
    return { kind: "list", items };
  }

  assign(history: History, value: Value, site?: Option["site"]): void {
    history.push({ value, site, path: this.path });
  }

  /** What a variable holds here. `unset` is for a way here on which nothing gave it a value. */
  read(history: History, unset?: Value): Value {
    const options: Option[] = [];
    for (const given of history.slice(-MAX_ASSIGNMENTS).reverse()) {
      if (encloses(given.path, this.path)) return either([...options, { value: given.value }]);
      if (this.#closed.get(given.path) !== "exit") options.push(given);
    }
    const rest = history.length > MAX_ASSIGNMENTS ? unknown() : unset;
    if (rest) return either([...options, { value: rest }]);
    return options.length > 1 ? either(options) : (options[0]?.value ?? unknown());
  }

  /** Ends the path for good. */
  protected end(): void {
    this.#closed.set(this.path, "exit");
  }
}
