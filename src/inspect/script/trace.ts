import {
  type Command,
  DEVICE,
  type Exit,
  encloses,
  type Facts,
  isInside,
  type Mishandling,
  type Print,
  type Step,
} from "./facts.ts";
import { Flow, type History, visible } from "./flow.ts";
import { printed } from "./printed.ts";
import type { Handed } from "./sources.ts";
import {
  type Comparison,
  concat,
  defaultOf,
  holdsInput,
  isOperation,
  literal,
  not,
  type Operation,
  type Option,
  operation,
  optionsOf,
  partsOf,
  possible,
  STDIN,
  sketchOf,
  stringOf,
  taken,
  unknown,
  type Value,
} from "./values.ts";

/** Rules compare steps in pairs. */
const MAX_STEPS = 1000;
/** A hook that reads fewer characters than this will cut real calls short. */
export const MAX_USUAL_INPUT = 100_000;

/** A pattern that takes the quotes out of a text: it names them, or keeps only a class without them. */
export const DROPS_QUOTES = /"|\[[!^](?!\/\]|\\\/\]| \]|\[:print)[^"]{3}|\\W|\[:punct:\]/;

/** Whether replacing a pattern may change a value in the input's text, as replacing a line break or a byte order mark cannot. */
export const hitsValues = (pattern: string) =>
  /[!-~]/.test(
    pattern.replace(/\$_|\\(x\w\w|u\{?\w{4}\}?|\d+|[rnts])|\[:(space|cntrl):\]|[[\]^$+*?|()-]/g, ""),
  );

/** The program whose status a value is, as in `status ?? 1`. */
function statusIn(value: Value, depth = 0): Operation | undefined {
  if (isOperation(value, "run")) return value;
  const choices = isOperation(value, "or") && depth < 5 ? value.args.slice(0, 10).flatMap(possible) : [];
  return choices.map((choice) => statusIn(choice, depth + 1)).find(Boolean);
}

/** Two words that are put together alike name one file. */
export const fileKey = (file: Value) => (/\w/.test(sketchOf(file, "")) ? sketchOf(file) : file);

/** Records what code does, and under which conditions. The readers of all languages drive one of these. */
export class Trace extends Flow {
  /** JSON that the last print began, and the next may go on with. */
  #unclosed?: Value;

  /** What goes into each file that is written, by its name or, for one that is made at run time, by that value. */
  readonly #files = new Map<Value | string, Option[]>();

  /** What the code has itself put into the parsed input, by path. */
  readonly #added = new Map<string, History>();
  readonly #widened = new Set<string>();
  /** The files whose presence was tested, by `fileKey`. */
  readonly lookedFor = new Set<Value | string>();
  readonly #handed?: Map<string, Value>;
  /** stdin has been named, and its text has not been seen to reach a parser. */
  awaitsInput?: boolean;
  /** How many listeners for stdin's text were added. */
  listeners = 0;
  /** How many times a file was opened to be read. */
  openings = 0;
  /** The field of free text that the last pattern looked for in the input's text. */
  #sought?: string;

  constructor(handed?: Handed) {
    super();
    this.#handed = handed?.env;
  }

  opens(): void {
    this.facts.files.reads = true;
    this.openings++;
  }

  writesTo(file: Value): void {
    const { files } = this.facts;
    files.writes = true;
    files.keeps ||= !partsOf(file).some((part) => /\.(log|jsonl)$/.test(stringOf(part) ?? ""));
  }

  /** Starts a file afresh. What is printed to it goes into the list. */
  overwrite(file: Value): Option[] {
    this.facts.files.marks ||= this.lookedFor.has(fileKey(file));
    const content: Option[] = [];
    this.#files.set(stringOf(file) ?? file, content);
    return content;
  }

  /** The text of a file that one command is known to have written. */
  contentOf(file: Value): Value | undefined {
    const [only, more] = this.#files.get(stringOf(file) ?? file) ?? [];
    return only?.path && encloses(only.path, this.path) && !more && holdsInput(only.value)
      ? only.value
      : undefined;
  }

  compare(operator: Comparison, subject: Value, other: Value, at: number): Value {
    if (operator === "equals" && subject.kind === "literal" && other.kind === "literal")
      return literal(String(subject.value) === String(other.value));
    const test = operation(operator, [subject, other], at);
    this.facts.tests.push(test);
    return test;
  }

  print(stream: Print["stream"], piece: Value, at: number): void {
    const { prints, objects } = this.facts;
    if (prints.length >= MAX_STEPS) {
      this.facts.isPartial = true;
      return;
    }
    const last = prints.at(-1);
    const begun = last?.path === this.path && last.stream === stream ? this.#unclosed : undefined;
    if (begun) {
      const partial = prints.pop()?.objects[0];
      if (partial) objects.splice(objects.lastIndexOf(partial), 1);
    }
    const value = begun ? concat([begun, piece]) : piece;
    const text = sketchOf(value);
    this.#unclosed =
      /^\s*\{/.test(text) && text.split("{").length > text.split("}").length ? value : undefined;
    const print = { ...this.step(at), stream, ...printed(value) };
    prints.push(print);
    objects.push(...print.objects);
  }

  /** Ends the program here. A status that was chosen earlier is an exit for each choice. */
  exit(status: Value, at: number, source: string, more?: Partial<Exit>): void {
    for (const { value, path, site } of optionsOf(status)) {
      if (this.facts.exits.length >= MAX_STEPS) this.facts.isPartial = true;
      if (this.facts.exits.length >= MAX_STEPS) break;
      const isElsewhere = path && !encloses(path, this.path);
      const where = isElsewhere ? { path: this.child("rest", taken(path)), block: visible(path) } : {};
      const exit = { ...this.step(at), source, within: this.calls.at(-1)?.name, ...where, ...site };
      exit.source = exit.source.replace(/\s+/g, " ");
      const [test] = isOperation(value, "status") ? value.args : [];
      if (test) {
        const path = {
          ...exit.path,
          parent: exit.path,
          kind: "rest" as const,
          test: not(test),
          depth: exit.path.depth + 1,
        };
        this.facts.exits.push({ ...exit, path, code: 1, isImplicit: true, ...more });
        this.facts.exits.push({ ...exit, code: 0, isImplicit: true });
        continue;
      }
      // `${CODE:-1}` is 1 unless someone sets it.
      const usual = isOperation(value, "or") && isOperation(value.args[0], "env") ? value.args[1] : value;
      const code = usual?.kind === "literal" ? Number(usual.value) : Number.NaN;
      const failed = statusIn(value);
      const isImplicit = more?.isImplicit && Number.isNaN(code);
      this.facts.exits.push({
        ...exit,
        code: Number.isNaN(code) ? undefined : code,
        failed,
        ...more,
        isImplicit,
      });
    }
    this.end();
  }

  /** Notes a status that does not end the program by itself. */
  holds(status: Value, by: Facts["heldRefusals"][number]["by"], at: number): void {
    if (status.kind === "literal" && String(status.value) === "2")
      this.facts.heldRefusals.push({ ...this.step(at), by });
  }

  readStdin(at: number, how?: Omit<Facts["stdinReads"][number], keyof Step>): Value {
    this.facts.stdinReads.push({ ...this.step(at), ...how });
    return STDIN;
  }

  /** Starts a program, and gives its exit status. */
  run(argv: Value[], at: number, stdout?: Command["stdout"]): Operation {
    this.facts.commands.push({ ...this.step(at), argv, stdout });
    return operation("run", argv, at);
  }

  env(name: string, at: number, hasFallback = false): Value {
    const handed = this.#handed?.get(name);
    if (handed) return handed;
    this.facts.variables.push({ at, name, hasFallback });
    return operation("env", [literal(name)], at);
  }

  /** Notes that a part of the input is given keys that are not known. */
  widenField(path: string[]): void {
    this.#widened.add(path.join("."));
  }

  setField(path: string[], value: Value): void {
    const history = this.#added.get(path.join(".")) ?? [];
    this.#added.set(path.join("."), history);
    this.assign(history, value);
  }

  field(path: string[], at: number): Value {
    if (path.length > 0 && this.#widened.has(path.slice(0, -1).join(".")))
      return unknown({ kind: "field", path });
    const added = this.#added.get(path.join("."));
    if (added) return this.read(added, { kind: "field", path });
    if (path.length > 0) this.facts.inputReads.push({ at, path });
    return { kind: "field", path };
  }

  /** Notes a file that is opened, and says whether it is one of the hook's own streams. */
  opensDevice(file: Value | undefined, at: number): string | undefined {
    // As in `${1:-/dev/stdin}`: a hook gets no arguments.
    const name = (file ? optionsOf(defaultOf(file)) : [])
      // A choice that names the system was made with Linux in mind.
      .filter(({ path }) => !/linux|darwin/i.test(path?.head ?? ""))
      .map(({ value }) =>
        isOperation(value, "resolve")
          ? value.args.map((part) => sketchOf(part)).join("/")
          : sketchOf(value).replace("/proc/$_/", "/proc/self/"),
      )
      .find((option) => DEVICE.test(option));
    if (!name) return undefined;
    this.facts.devices.push({ ...this.step(at), name });
    return name;
  }

  /** Whether nothing names a function but its definition. A file that does nothing by itself is run by other code. */
  isDeadCode(name: string, words: string): boolean {
    const { isPartial, stdinReads, commands, prints } = this.facts;
    const acts = [stdinReads, commands, prints].some(([first]) => first && !isInside(first, "function"));
    return acts && !isPartial && name !== "" && words.indexOf(name) === words.lastIndexOf(name);
  }

  mishandles(how: Mishandling["how"], at: number): void {
    this.facts.mishandlings.push({ at, how, path: this.path });
  }

  /** Marks the input's text as changed. That is a fault only if it is parsed afterwards. */
  altered(text: Value, how: Mishandling["how"], at: number): Value {
    return holdsInput(text) ? operation("altered", [text, literal(how)], at) : text;
  }

  /** Notes that `text` is parsed as JSON, and says whether it is the hook's input. */
  parsesInput(text: Value): boolean {
    for (const part of partsOf(text, ["run"]))
      if (isOperation(part, "altered"))
        this.mishandles(stringOf(part.args[1]) as Mishandling["how"], part.at);
    return holdsInput(text);
  }

  /** The field that a pattern such as `"command":"([^"]*)"` cuts out of the input's text. */
  cutsField(text: Value, pattern: Value, at: number): Value | undefined {
    const source = sketchOf(isOperation(pattern, "regex") ? (pattern.args[0] ?? pattern) : pattern);
    if (!source.includes('"') || !holdsInput(text)) return undefined;
    // One command of a pipe may find the key, and the next cut its value out.
    const key = /"(\w+)\\?"/.exec(source)?.[1];
    if (key) this.#sought = /"(command|content|new_string|prompt|query|sql)\\?"/.exec(source)?.[1];
    const isPickedOut =
      key || partsOf(text).some((part) => part.kind === "either" || isOperation(part, "unknown"));
    const name = isPickedOut && this.#sought;
    const stopsEarly = /\[\^\\*[",}]+\\*\]|\.[*+]\?\)?\\?"/.test(source) && !/\\\\(\.|")|\(\?<!/.test(source);
    if (!name || !stopsEarly) return undefined;
    this.mishandles("cut-at-quote", at);
    return unknown({ kind: "field", path: ["tool_input", name] });
  }
}
