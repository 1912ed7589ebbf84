import type { History, Jumps } from "../flow.ts";
import type { Option, Value } from "../values.ts";

/** The names of one call of a function, or of one file. */
export class Scope {
  readonly #names = new Map<string, History>();
  readonly #outer?: Scope;
  /** Where `return`, `break`, `continue` and `yield` lead. */
  targets: { return?: Jumps; break?: Jumps; continue?: Jumps; yield?: Option[] } = {};
  /** In a context manager, the body of the `with` that it serves. */
  served?: Value;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  find(name: string): History | undefined {
    return this.#names.get(name) ?? this.#outer?.find(name);
  }

  declare(name: string, isFresh: boolean): History {
    const history = (!isFresh && this.#names.get(name)) || [];
    this.#names.set(name, history);
    return history;
  }

  /** A name that nothing declares belongs to the file. */
  reach(name: string): History {
    return this.find(name) ?? this.#outer?.reach(name) ?? this.declare(name, true);
  }

  get own(): Iterable<[string, History]> {
    return this.#names;
  }
}
