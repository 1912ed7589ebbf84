import { withinDeadline } from "../../core/deadline.ts";
import { isRecord } from "../../core/record.ts";
import { remembered } from "../../core/remembered.ts";
import type { Facts, Print, Step } from "./facts.ts";
import { encloses } from "./facts.ts";
import { isTruthy, type Known, OPERATIONS } from "./operations.ts";
import {
  type Block,
  fieldsIn,
  isOperation,
  literal,
  MAX_OPTIONS,
  type Operation,
  type Option,
  optionsOf,
  partsOf,
  possible,
  STDIN,
  stringOf,
  type Value,
  wordsOf,
} from "./values.ts";

/** A run to imagine. Nothing is executed: the conditions that were read are worked out for it. */
export interface Scenario {
  input?: Record<string, Known>;
  /** Without `input`: the one thing that is known of it. */
  event?: string;
  /** Any other variable is unset or, without `input`, not known. */
  env?: Record<string, string | undefined>;
  /** A program that is not installed, nor are its clones. All others are. */
  missing?: string;
  /** No file that the script looks for is there, programs print nothing that it knows, and its side checks find nothing. */
  isBare?: boolean;
  /** A command that exits 1. */
  failing?: Operation;
  /** Code that is taken to run, unless it is known not to. */
  reached?: Block;
  /** Paths that are taken to be taken, or not. */
  assumed?: Map<Block, boolean>;
}

const isToldOfCall = (value: Value) => partsOf(value).some((part) => part === STDIN || part.kind === "field");

/** A test of the date, a setting or the text that is written. One of a command, a path or a URL may be a list of what is approved. */
function isSideCheck(test: Value): boolean {
  const isAbout = (part: Value) =>
    part.kind === "field"
      ? /^(content|new_string|old_string)$/.test(part.path.at(-1) ?? "")
      : part.kind === "list"
        ? part.items.every(({ path }) => !path)
        : part !== STDIN && part.kind !== "either" && part.kind !== "taken" && !isOperation(part, "run");
  return (
    test.kind === "operation" &&
    /^(equals|less|contains|search|glob|startsWith|endsWith)$/.test(test.operator) &&
    partsOf(test).every(isAbout)
  );
}

/** Works out values and conditions in one scenario. Undefined is what only a real run would tell. */
export class Simulation {
  readonly #scenario: Scenario;
  readonly #values = new Map<Value, Known | undefined>();
  readonly #paths: Map<Block, boolean | undefined>;

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
    this.#paths = new Map(scenario.assumed);
  }

  value(value: Value): Known | undefined {
    if (value.kind === "literal") return value.value;
    if (!this.#values.has(value)) {
      // An object may hold itself.
      this.#values.set(value, undefined);
      this.#values.set(value, this.#compute(value));
    }
    return this.#values.get(value);
  }

  holds(test: Value): boolean | undefined {
    const value = this.value(test);
    if (value !== undefined) return isTruthy(value);
    if (this.#hasItems(test)) return true;
    if (this.#scenario.isBare && isSideCheck(test)) return false;
    return test.kind === "operation" && test.operator === "concat" && test.args.some(stringOf)
      ? true
      : undefined;
  }

  /** Whether a list is sure to hold something, or a test says that it does. What else it holds need not be known. */
  #hasItems(test: Value): boolean {
    const choices = this.choices(test);
    return (
      choices.length > 0 &&
      choices.every((one) => {
        if (one.kind === "list") return one.items.some(({ path }) => path && this.takes(path));
        const [first, second] = one.kind === "operation" ? one.args : [];
        const isMoreThanNone = isOperation(one, "less") && first?.kind === "literal" && first.value === 0;
        const inner = isMoreThanNone ? second : isOperation(one, "length") && first;
        return inner && this.#hasItems(inner);
      })
    );
  }

  takes(path: Block | undefined): boolean | undefined {
    if (!path) return true;
    if (!this.#paths.has(path)) {
      const outer = this.takes(path.parent);
      const { reached, missing } = this.#scenario;
      const isReached = (reached && encloses(path, reached)) || (missing && path.kind === "error-handler");
      const own = outer === false ? false : (this.holds(path.test) ?? (isReached ? true : undefined));
      this.#paths.set(path, own === false ? false : outer && own);
    }
    return this.#paths.get(path);
  }

  /** What a value may be here. */
  choices(value: Value): Value[] {
    if (value.kind !== "either" || optionsOf(value).length > MAX_OPTIONS) return possible(value);
    return this.#stillOpen(value.options).flatMap((option) => this.choices(option));
  }

  /** The values of the options that may be taken, up to the first that is. */
  #stillOpen(options: Option[]): Value[] {
    const values: Value[] = [];
    for (const { path, value } of options) {
      const isTaken = this.takes(path);
      if (isTaken !== false) values.push(value);
      if (isTaken) break;
    }
    return values;
  }

  #compute(value: Value): Known | undefined {
    const { input, event } = this.#scenario;
    switch (value.kind) {
      case "field":
        if (event && value.path.join() === "hook_event_name") return event;
        return (
          input &&
          value.path.reduce<Known>((at, key) => (isRecord(at) ? ((at[key] as Known) ?? null) : null), input)
        );
      case "taken":
        return this.takes(value.path);
      case "object":
        return Object.fromEntries([...value.entries].map(([key, entry]) => [key, this.value(entry.value)]));
      case "list": {
        const items = value.items.filter(({ path }) => this.takes(path) !== false);
        // An item's text matters less than that it is there.
        const isSure = items.every(
          ({ path, value }) => this.takes(path) && (path || this.value(value) !== undefined),
        );
        return isSure ? items.map((item) => this.value(item.value) ?? "?") : undefined;
      }
      case "either":
        return this.#choose(value.options);
      case "operation":
        return value.args === this.#scenario.failing?.args ? 1 : this.#operate(value);
      default:
        return undefined;
    }
  }

  #choose(options: Option[]): Known | undefined {
    const values = this.#stillOpen(options).map((value) => this.value(value));
    return values.every((value) => value === values[0]) ? values[0] : undefined;
  }

  #operate(operation: Operation): Known | undefined {
    const { operator, args } = operation;
    const { input, env, missing, isBare } = this.#scenario;
    if (operator === "and" || operator === "or") {
      const decisive = args.findIndex((arg) => this.holds(arg) === (operator === "or"));
      const tried = decisive === -1 ? args : args.slice(0, decisive + 1);
      const last = tried.at(-1);
      if (tried.every((arg) => this.holds(arg) !== undefined))
        return last && (this.value(last) ?? this.holds(last));
      const outcome = decisive === -1 || !last ? undefined : this.value(last);
      return typeof outcome === "string" && outcome ? undefined : outcome;
    }
    const [run] = operator === "output" ? args : [operation];
    if (missing && isOperation(run, "run") && wordsOf(run.args)[0] === missing)
      return operator === "run" ? 127 : "";
    // What took the quotes out of a text was followed only if it was a replacement.
    if (operator === "escaped" && isOperation(args[0], "replace") && args[1]?.kind === "literal")
      return this.value(args[0]);
    if (operator === "exists") return isBare ? false : undefined;
    if (operator === "readFails") return Boolean(isBare);
    if (operator === "output" && isBare && !args.some(isToldOfCall)) return "qzq";
    if (operator === "stdin") return input && JSON.stringify(input);
    const values = args.map((arg) => (operator === "not" ? this.holds(arg) : this.value(arg)));
    if (values.includes(undefined)) return undefined;
    if (operator === "env") return env?.[String(values[0])] ?? (input ? "" : undefined);
    if (operator === "ownPath") return input ? undefined : values[0];
    // `command -v` prints nothing for a missing program.
    if (operator === "installed") return String(values[0]).replace(/^(gojq|jaq)$/, "jq") !== missing || "";
    try {
      const result = OPERATIONS[operator]?.(...(values as Known[]));
      // A table may have more keys than those that were seen.
      const isOpen =
        args[0]?.kind === "object" && args[0].open && (operator === "index" || operator === "contains");
      return isOpen && !result ? undefined : result;
    } catch {
      return undefined;
    }
  }
}

/** A text that is built from constants, as the text itself. */
export function workedOut(value: Value, at?: number): Value {
  const fixed = value.kind === "operation" && fieldsIn(value).length === 0 && new Simulation({}).value(value);
  return typeof fixed === "string" ? literal(fixed, at) : value;
}

const MEANINGS = new Map<unknown, "refuses" | "allows">([
  ["deny", "refuses"],
  ["block", "refuses"],
  ["ask", "refuses"],
  ["allow", "allows"],
  ["approve", "allows"],
]);

function decisionIn(answer: unknown): unknown {
  if (!isRecord(answer)) return null;
  const inner = isRecord(answer.hookSpecificOutput) ? answer.hookSpecificOutput : {};
  if ("permissionDecision" in inner && inner.permissionDecision !== null) return inner.permissionDecision;
  if (isRecord(inner.decision)) return inner.decision.behavior;
  return "decision" in answer ? answer.decision : null;
}

function mayRefuse({ objects }: Print): boolean {
  const entries = objects.flatMap(({ entries }) => [
    ...entries,
    ...(entries.get("hookSpecificOutput")?.object?.entries ?? []),
  ]);
  return entries.some(
    ([key, { value }]) =>
      /decision$/i.test(key) && possible(value).some((option) => MEANINGS.get(stringOf(option)) !== "allows"),
  );
}

/** What a program does in a scenario. */
export interface Outcome {
  /** The step that refuses, unless something that is not known ends the program first. */
  refusal?: Step;
  mayRefuse: boolean;
  /** The steps that refuse or may. */
  refusals: Step[];
  /** It ends with an error that is no refusal. */
  fails: boolean;
  /** The step that approves the call, unless something that is not known refuses it. */
  approval?: Step;
  /** The steps that run or may, to compare with another outcome's. */
  course: string;
}

const stepsOf = remembered(({ exits, prints, commands }: Facts) =>
  [...exits, ...prints, ...commands].sort((a, b) => a.order - b.order),
);

export function outcomeOf(program: Facts, scenario: Scenario): Outcome {
  const run = new Simulation(scenario);
  const outcome: Outcome = { mayRefuse: Boolean(program.isPartial), refusals: [], fails: false, course: "" };
  let mayHavePassed = false;
  const refusing = new Set<Block>();
  for (const step of stepsOf(program)) {
    const isReached = run.takes(step.path);
    if (isReached === false) continue;
    if (!("argv" in step) || step.argv.length > 0) outcome.course += `${step.order} `;
    let refuses: boolean | undefined = false;
    if ("code" in step) {
      refuses = step.code === undefined && !step.isImplicit ? undefined : step.code === 2;
      mayHavePassed ||= refuses !== true && !step.code && !refusing.has(step.block);
      outcome.fails ||= Boolean(isReached && step.code && !refuses);
    } else if ("stream" in step && step.stream === "stdout" && step.objects.length > 0) {
      const answer = run.value(step.value);
      const decision = answer === undefined ? undefined : decisionIn(answer);
      refuses = decision === undefined && mayRefuse(step) ? undefined : MEANINGS.get(decision) === "refuses";
      if (MEANINGS.get(decision) === "allows" && isReached && !mayHavePassed && !outcome.refusal)
        outcome.approval ??= step;
    }
    outcome.mayRefuse ||= refuses !== false;
    if (refuses !== false) outcome.refusals.push(step);
    if (refuses) refusing.add(step.block);
    if (refuses && isReached) outcome.refusal ??= step;
    if ("code" in step && isReached) break;
  }
  return outcome;
}

/** Simulations run a script's own patterns, and one of those may never end. */
export function simulating<Result>(program: { source: string }, work: () => Result): Result | undefined {
  const result = withinDeadline(program.source, work);
  return result === "slow" ? undefined : result;
}

/** What a value may be at a step, without the choices that the step's conditions rule out. */
export function possibleAt(
  value: Value,
  step: Step,
  facts: Facts,
  assumed = new Map<Block, boolean>(),
): Value[] {
  if (value.kind !== "either") {
    const run = new Simulation({ assumed });
    const hasEnded = facts.exits.some(({ order, path }) => order < step.order && run.takes(path));
    return hasEnded || run.takes(step.path) === false ? [] : [value];
  }
  if (optionsOf(value).length > MAX_OPTIONS) return possible(value);
  const earlier = new Map(assumed);
  return value.options.flatMap(({ value, path }) => {
    const found = possibleAt(value, step, facts, path ? new Map(earlier).set(path, true) : earlier);
    if (path) earlier.set(path, false);
    return found;
  });
}
