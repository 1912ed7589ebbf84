import { escapeGlob } from "../../../core/wildcard.ts";
import { encloses } from "../facts.ts";
import {
  absolute,
  across,
  concat,
  EMPTY,
  either,
  fieldsIn,
  isOperation,
  isStopFlag,
  listOf,
  literal,
  NOTHING,
  nameOf,
  newObject,
  not,
  type Operator,
  type Option,
  operation,
  partsOf,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { argument, type Call, invoke, isAction, keyword, unknownCall } from "./call.ts";
import {
  asTable,
  asText,
  entriesOf,
  fieldsOf,
  filtered,
  firstItem,
  flattened,
  join,
  mapped,
  mergeInto,
  reduced,
  someOf,
  without,
} from "./collections.ts";
import { callLibrary, withCallbacks } from "./library.ts";
import { lookedUp, memberOf } from "./members.ts";
import { applyOperator, calculated, firstOf, formatted } from "./operators.ts";
import { pythonRegex, replace, search } from "./patterns.ts";
import { parse, read, STREAMS, throwOnFailure, write } from "./process.ts";

type Method = (self: Value, call: Call, name: string) => Value;

const applying =
  (operator: Operator): Method =>
  (self, { args }) =>
    operation(operator, [self, ...args]);

/** A schema hands back the input that it is given, unless it holds code that may reshape it. */
function validated(schema: Value, call: Call, name: string): Value {
  const input = argument(call, 0);
  const isSchema = schema.kind !== "name" && partsOf(schema).every(({ kind }) => kind !== "function");
  if (!isSchema || input.kind !== "field" || input.path.length > 1) return unknownCall(call, schema);
  if (name !== "safeParse") return input;
  const result = { ...newObject(call.at), open: true };
  setEntry(result, "data", input, call.at);
  return result;
}

/** Most options of a model's dump rename its keys, or leave some out. */
const dumped = (self: Value, call: Call) =>
  [...(call.named?.entries.keys() ?? [])].every((option) => /^(indent|mode)$/.test(option))
    ? fieldsOf(self)
    : unknown(self);

/** A list whose items were all added on the way here is as good as written out. */
const settled = (list: Value, { trace }: Call): Value =>
  list.kind === "list" && list.items.every(({ path }) => !path || encloses(path, trace.path))
    ? listOf(list.items.map(({ value }) => value))
    : list;

const TAKEN_FROM = new WeakSet<Value>();

function append(self: Value, { trace, args }: Call, name: string): Value {
  if (self.kind !== "list" || self.items.length > 1000) return NOTHING;
  const added = args.flatMap((value): Option[] => {
    if (name !== "extend") return [{ value }];
    return value.kind === "list" ? [...value.items] : [trace.when(value, "", () => unknown(value))];
  });
  const here = trace.path.depth > 0 ? trace.path : undefined;
  self.items.push(
    ...added.map(({ value, path }) => ({ value, path: path && encloses(trace.path, path) ? path : here })),
  );
  return NOTHING;
}

/** What the methods of strings, lists, dicts, patterns and paths do, whichever language they are from. */
const METHODS: [names: string[], Method][] = [
  [["get"], (self, { trace, args, at }) => lookedUp(trace, self, args, at)],
  [["at"], (self, call) => memberOf(call.trace, self, argument(call, 0), call.at)],
  [
    ["pop", "shift", "popleft"],
    (self, call, name) => {
      if (stringOf(call.args[0])) {
        const value = callMethod(self, "get", call);
        without(self, call.args[0]);
        return value;
      }
      // A second call, or another pass of a loop, takes another item.
      const isFresh = isOperation(self, "split") && !TAKEN_FROM.has(self);
      TAKEN_FROM.add(self);
      return isFresh && call.trace.path.depth === 0
        ? operation("index", [self, call.args[0] ?? literal(name === "pop" ? -1 : 0)])
        : unknown(self);
    },
  ],
  [["reduce"], reduced],
  [
    ["on", "once"],
    (self, call) =>
      isOperation(self, "run") && /^(close|exit)$/.test(stringOf(call.args[0]) ?? "")
        ? invoke(withCallbacks(call).args[1], self)
        : unknownCall(call, self),
  ],
  [["check_returncode"], (self, call) => (isOperation(self, "run") ? throwOnFailure(call, self) : NOTHING)],
  [
    ["wait", "output", "outputSync", "spawn"],
    (self, call) => (isOperation(self, "run") ? self : unknownCall(call, self)),
  ],
  [["matchAll"], (self, call) => unknown(search(call, self, argument(call, 0)))],
  [
    ["finditer"],
    (self, call) =>
      isOperation(self, "regex") ? unknown(search(call, argument(call, 0), self)) : unknown(self),
  ],
  [
    ["group"],
    (self, { args }) =>
      isOperation(self, "search") && args.length < 2
        ? operation("match", [...self.args, args[0] ?? literal(0)])
        : unknown(self),
  ],
  [
    ["count"],
    (self, call) => {
      const found = call.trace.compare("contains", self, argument(call, 0), call.at);
      const pieces = operation("length", [operation("split", [self, argument(call, 0)])]);
      return call.trace.choose(
        found,
        "",
        () => calculated("-", pieces, literal(1)),
        () => literal(0),
      );
    },
  ],
  [
    ["intersection", "isdisjoint", "isDisjointFrom"],
    (self, call, name) => {
      const sides = [self, argument(call, 0)];
      const shared = sides.some((side) => isOperation(side, "parents"))
        ? applyOperator(call.trace, "&", sides, call.at)
        : operation("shared", sides);
      return name === "intersection" ? shared : not(shared);
    },
  ],
  [["hexdigest", "digest", "translate"], applying("escaped")],
  [["model_dump", "_asdict"], dumped],
  [["model_dump_json"], (self, call) => operation("json", [dumped(self, call)])],
  [
    ["read"],
    (self, call) => (isOperation(self, "file") ? read({ ...call, args: [self] }) : unknownCall(call, self)),
  ],
  [["json"], (self, call) => (isOperation(self, "file") ? unknown() : unknownCall(call, self))],
  [
    ["pipe"],
    (self, call) =>
      self.kind === "list" && STREAMS.includes(nameOf(call.args[0]))
        ? write(call, call.args[0], join(self, EMPTY))
        : unknownCall(call, self),
  ],
  [["fileno"], (self) => self],
  [
    ["model_validate", "model_validate_json", "parse_obj", "parse_raw"],
    (self, call, name) => {
      const given = /json|raw/.test(name) ? parse(call, argument(call, 0)) : argument(call, 0);
      const isRenamed = call.words.some((word) => /alias|validator/i.test(word));
      return given.kind === "field" && !isRenamed ? given : unknownCall(call, self);
    },
  ],
  [
    ["concat"],
    (self, { trace, args, at }) =>
      args.reduce((all, more) => applyOperator(trace, "+", [all, more], at), self),
  ],
  [
    ["partition"],
    (self, call) =>
      listOf([
        operation("index", [operation("split", [self, argument(call, 0)]), literal(0)]),
        unknown(self),
        unknown(self),
      ]),
  ],
  [
    ["is_relative_to"],
    (self, call) =>
      call.trace.compare("startsWith", self, concat([argument(call, 0), literal("/")]), call.at),
  ],
  [
    ["findIndex"],
    (self, call) => {
      const passing = filtered(self, call);
      if (passing.kind !== "list") return unknown(passing);
      return either([
        ...passing.items.map(({ path }, index) => ({ path, value: literal(index) })),
        { value: literal(-1) },
      ]);
    },
  ],
  [
    ["substitute", "safe_substitute"],
    (self, call) => formatted(self, /(\$\w+|\$\{\w+\})/, (hole) => keyword(call, hole.replace(/\W/g, ""))),
  ],
  [["includes", "has"], (self, call) => call.trace.compare("contains", self, argument(call, 0), call.at)],
  [
    ["startsWith", "startswith"],
    (self, call) => {
      // Variables that are gathered by the start of their names.
      const start = stringOf(call.args[0]);
      const isLeftOut = /(\bnot |!)$/.test(call.sources.text.slice(Math.max(0, call.at - 5), call.at));
      if (start && !isLeftOut && partsOf(self).some((part) => nameOf(part) === "process.env"))
        call.trace.env(start, call.at, true);
      return call.trace.compare("startsWith", self, argument(call, 0), call.at);
    },
  ],
  [
    ["endsWith", "endswith"],
    (self, call) => call.trace.compare("endsWith", self, argument(call, 0), call.at),
  ],
  [
    ["indexOf", "lastIndexOf", "find", "rfind", "findLast"],
    (self, call, name) => {
      const list =
        name === "findLast" && self.kind === "list" ? { ...self, items: self.items.toReversed() } : self;
      if (call.args[0]?.kind === "function" || nameOf(call.args[0]) === "Boolean")
        return firstItem(filtered(list, call));
      const where = (test: "startsWith" | "contains", index: number) =>
        call.trace.when(call.trace.compare(test, self, argument(call, 0), call.at), call.source, () =>
          literal(index),
        );
      const isAtStartOnly = name === "lastIndexOf" && sketchOf(argument(call, 1)) === "0";
      return either([
        where("startsWith", 0),
        ...(isAtStartOnly ? [] : [where("contains", 1)]),
        { value: literal(-1) },
      ]);
    },
  ],
  [["test", "exec"], (self, call) => search(call, argument(call, 0), self)],
  [
    ["match", "search", "fullmatch", "findall"],
    (self, call, name) => {
      if (!call.isPython) {
        const found = search(call, self, argument(call, 0));
        if (name !== "search") return found;
        return either([call.trace.when(found, call.source, () => literal(0)), { value: literal(-1) }]);
      }
      // A path's `match` starts from its end.
      if (name === "match" && fieldsIn(self).includes("file_path") && !isOperation(self, "regex"))
        return call.trace.compare(
          "glob",
          concat([literal("/"), self]),
          concat([literal("*/"), argument(call, 0)]),
          call.at,
        );
      return isOperation(self, "regex")
        ? search(call, argument(call, 0), pythonRegex(self, undefined, name))
        : unknown(self);
    },
  ],
  [
    ["toLowerCase", "lower", "casefold"],
    (self) => (stringOf(self) ? literal(sketchOf(self).toLowerCase()) : operation("lower", [self])),
  ],
  [
    ["toUpperCase", "upper"],
    (self) => (stringOf(self) ? literal(sketchOf(self).toUpperCase()) : operation("upper", [self])),
  ],
  [
    ["capitalize", "title"],
    (self) =>
      across(self, (one) =>
        /^[a-z]+$/.test(stringOf(one) ?? "")
          ? literal(sketchOf(one).replace(/^./, (first) => first.toUpperCase()))
          : unknown(one),
      ),
  ],
  [
    ["trim", "trimStart", "trimEnd", "strip", "lstrip", "rstrip"],
    (self, { args }, name) => {
      if (args.length === 0)
        return self.kind === "literal" && /^(trim|strip)$/.test(name)
          ? literal(sketchOf(self).trim(), self.at)
          : operation("trim", [self]);
      const marks = `[${stringOf(args[0])?.replace(/\W/g, "\\$&")}]+`;
      const ends = [name !== "rstrip" ? `^${marks}` : [], name !== "lstrip" ? `${marks}$` : []]
        .flat()
        .join("|");
      return stringOf(args[0])
        ? operation("replace", [self, operation("regex", [literal(ends), literal("g")]), EMPTY])
        : unknown(self);
    },
  ],
  [["toString"], (self) => (isStopFlag(self) ? asText(self) : self)],
  [["expanduser", "as_posix", "copy", "finally"], (self) => self],
  // `new TextEncoder().encode(text)`
  [["encode"], (self, call) => (isOperation(self, "unknown") && !call.isPython ? argument(call, 0) : self)],
  [["resolve", "absolute"], absolute],
  [
    ["split"],
    (self, call) => {
      if (isOperation(self, "regex")) return operation("split", [argument(call, 0), self]);
      if (stringOf(call.args[0]) === '"') return operation("escaped", [self]);
      const [separator = NOTHING, most = keyword(call, "maxsplit")] = call.args;
      if (most && call.isPython) return operation("split", [self, separator, most]);
      if (most) return operation("slice", [operation("split", [self, separator]), literal(0), most]);
      const [text, by] = [stringOf(self), call.args[0] ? stringOf(call.args[0]) : /\s+/];
      return text && by && text.length < 2000
        ? listOf((call.args[0] ? text : text.trim()).split(by).map((piece) => literal(piece, call.at)))
        : operation("split", [self, ...call.args]);
    },
  ],
  [
    ["rsplit"],
    (self, { args }) =>
      sketchOf(args[1] ?? NOTHING) === "1"
        ? listOf([
            unknown(self),
            operation("index", [operation("split", [self, args[0] ?? NOTHING]), literal(-1)]),
          ])
        : unknown(self),
  ],
  [
    ["slice", "substring"],
    (self, { trace, args, at }) =>
      applyOperator(trace, "slice", [self, args[0] ?? NOTHING, args[1] ?? NOTHING], at),
  ],
  [
    ["join"],
    (self, call) => {
      const [list, by] = call.isPython ? [argument(call, 0), self] : [self, call.args[0] ?? literal(",")];
      // Splitting a text and joining the pieces replaces what it was split at.
      const [text, from, limit] = isOperation(list, "split") ? list.args : [];
      return text && from && stringOf(from) && !limit
        ? replace(call, text, from, by)
        : join(settled(list, call), by);
    },
  ],
  [["replace", "replaceAll"], (self, call) => replace(call, self, argument(call, 0), argument(call, 1))],
  [
    ["removeprefix", "removesuffix"],
    (self, call, name) => {
      const prefix = stringOf(call.args[0]);
      return operation("strip", [
        self,
        prefix ? literal(escapeGlob(prefix)) : argument(call, 0),
        literal(name === "removeprefix" ? "#" : "%"),
      ]);
    },
  ],
  [
    ["format_map"],
    (self, call) =>
      callMethod(self, "format", {
        ...call,
        args: [],
        named: call.args.find((arg) => arg.kind === "object"),
      }),
  ],
  [
    ["relative_to"],
    (self, call) => {
      // With a folder that is written out, the error is how the script asks whether the path is in it.
      if (/^[^/]/.test(stringOf(call.args[0]) ?? ""))
        call.trace.when(not(callMethod(self, "is_relative_to", call)), call.source, () => {
          call.raise(callLibrary("ValueError", call));
          return NOTHING;
        });
      return operation("relative", [argument(call, 0), self]);
    },
  ],
  [["full_match"], (self, call) => call.trace.compare("glob", self, argument(call, 0), call.at)],
  [
    ["format"],
    (self, call) =>
      formatted(self, /(\{\{|\}\}|\{\w*(?:[!:][^{}]*)?\})/, (hole, index) => {
        const key = /\w*/.exec(hole.slice(1))?.[0] ?? "";
        return keyword(call, key) ?? call.args[key ? Number(key) : index];
      }),
  ],
  [["some", "every"], (self, call, name) => someOf(mapped(self, call), name === "every")],
  [
    ["map", "forEach"],
    (self, call) => {
      // A pool of threads is given the list.
      if (call.isPython) return mapped(argument(call, 1), call);
      if (self.kind !== "object") return mapped(self, withCallbacks(call));
      return call.trace.each(entriesOf(self, "keys"), call.source, (key) =>
        invoke(call.args[0], memberOf(call.trace, self, key, call.at), key),
      );
    },
  ],
  [
    ["set"],
    (self, call) => {
      const {
        trace,
        args: [key, value = NOTHING],
        at,
      } = call;
      if (self.kind === "name") return callLibrary(`${self.name}.set`, call);
      if (self.kind !== "object") return unknownCall(call, self);
      const name = stringOf(key);
      if (name === undefined) self.open = true;
      else setEntry(self, name, value, at, trace.path.depth > 0 ? trace.path : undefined);
      return self;
    },
  ],
  [
    ["call", "apply", "bind"],
    (self, call, name) => {
      const [owner, ...rest] = call.args;
      if (call.isPython || (self.kind !== "function" && self.kind !== "name")) return unknownCall(call, self);
      const first =
        name === "apply"
          ? rest[0]?.kind === "list"
            ? rest[0].items.map(({ value }) => value)
            : [unknown(...rest)]
          : rest;
      const bound = (more: Value[]) =>
        self.kind === "function"
          ? self.call([...first, ...more], undefined, owner)
          : callLibrary(self.name, { ...call, args: [...first, ...more] });
      if (name !== "bind") return bound([]);
      return self.kind === "name" && rest.length === 0 ? self : { kind: "function", call: bound };
    },
  ],
  [
    ["splitlines"],
    (self, call) =>
      stringOf(self)
        ? callMethod(self, "split", { ...call, args: [literal("\n")] })
        : operation("lines", [self]),
  ],
  // The context that click gives a command.
  [
    ["exit"],
    (self, call) =>
      call.isPython && call.words.includes("click") ? callLibrary("sys.exit", call) : unknownCall(call, self),
  ],
  [["flat"], flattened],
  [["flatMap"], (self, call) => flattened(mapped(self, call))],
  [["parse", "parseAsync", "safeParse"], validated],
  // How Bun and zx run a command.
  [["nothrow", "quiet"], (self) => self],
  [
    ["cwd", "env", "throws", "timeout"],
    (self, call) => (isOperation(self, "run") ? self : unknownCall(call, self)),
  ],
  [["filter"], filtered],
  [["push", "append", "add", "extend"], append],
  [["items", "entries", "keys", "values"], (self, _, name) => entriesOf(self, name)],
  [["update"], (self, call) => mergeInto(call, self, asTable(call.args[0], call.at), call.named)],
  [
    ["setdefault"],
    (self, call) => {
      const key = stringOf(call.args[0]);
      if (self.kind === "field" && key) {
        const path = [...self.path, key];
        call.trace.setField(path, firstOf(call.trace, { kind: "field", path }, argument(call, 1)));
      }
      if (self.kind === "object" && key && !self.entries.has(key))
        setEntry(self, key, argument(call, 1), call.at);
      return memberOf(call.trace, self, argument(call, 0), call.at);
    },
  ],
  [["then"], (self, call) => invoke(withCallbacks(call).args[0], self)],
  [
    ["decode"],
    (self, { trace, args: [given], at, isPython }) => {
      // `new TextDecoder().decode(bytes)`
      if (!isPython) return given ?? self;
      return /escape/.test(stringOf(given) ?? "") ? trace.altered(self, "escapes", at) : self;
    },
  ],
  [["read_text", "read_bytes"], (self, call) => callLibrary("fs.readFileSync", { ...call, args: [self] })],
  [["open"], (self, call) => callLibrary("open", { ...call, args: [self, ...call.args] })],
  [
    ["exists", "is_file", "is_dir", "stat"],
    (self, call, name) =>
      callLibrary(name === "stat" ? "fs.statSync" : "path.exists", { ...call, args: [self] }),
  ],
  [["write_text", "touch"], (self, call) => callLibrary("os.write", { ...call, args: [self, EMPTY] })],
  // A logger that nothing has set up writes these on stderr.
  [["warning", "error", "critical"], (_, call) => callLibrary("logging.error", call)],
  [
    ["info", "debug"],
    (self, call, name) => (call.isPython ? callLibrary(`logging.${name}`, call) : unknownCall(call, self)),
  ],
];

const BY_NAME = new Map(METHODS.flatMap(([names, method]) => names.map((name) => [name, method] as const)));

export const isMethod = (name: string) => BY_NAME.has(name);

/** A value is cut out of the input's text by splitting that at its key, or by finding the key and then the next quote. */
function noteCut(text: Value, method: string, { trace, args: [mark, from], at }: Call): void {
  if (!mark || !/^(r?split|r?partition|index|indexOf|find)$/.test(method)) return;
  const untilQuote = literal('[^"]');
  if (from && stringOf(mark) === '"') trace.cutsField(unknown(text), untilQuote, at);
  else if (/"\w+"/.test(sketchOf(mark)))
    trace.cutsField(text, /split|partition/.test(method) ? concat([mark, untilQuote]) : mark, at);
}

export function callMethod(self: Value, name: string, call: Call): Value {
  noteCut(self, name, call);
  if (isAction(name)) call.trace.facts.actsUnseen = true;
  return BY_NAME.get(name)?.(self, call, name) ?? unknownCall(call, self);
}
