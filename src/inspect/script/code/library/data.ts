import { encloses } from "../../facts.ts";
import {
  across,
  anyOf,
  either,
  isFlag,
  isOperation,
  listOf,
  literal,
  NOTHING,
  nameOf,
  newObject,
  not,
  operation,
  possible,
  setEntry,
  sketchOf,
  unknown,
  type Value,
} from "../../values.ts";
import { argument, invoke, unknownCall } from "../call.ts";
import {
  AUTO,
  asTable,
  CLASS_VARIABLES,
  entriesOf,
  enumOf,
  fieldsOf,
  firstItem,
  fromPairs,
  merge,
  mergeInto,
  namedTuple,
  numbered,
  reduced,
  setMember,
  someOf,
  without,
  zipped,
} from "../collections.ts";
import { memberOf } from "../members.ts";
import { firstOf, flagOf, hasType, isInstance } from "../operators.ts";
import { applying, type Row } from "./row.ts";

/** What makes or reads lists, tables, instances and numbers. */
export const DATA: Row[] = [
  [["enum.auto"], () => AUTO],
  [["enum.Enum", "enum.IntEnum"], enumOf],
  [
    ["itertools.pairwise"],
    (call) => zipped([argument(call, 0), operation("slice", [argument(call, 0), literal(1)])]),
  ],
  [["zip"], ({ args }) => zipped(args)],
  [["functools.reduce"], (call) => reduced(argument(call, 1), { ...call, args: call.args.toSpliced(1, 1) })],
  [["Reflect.get"], (call) => memberOf(call.trace, argument(call, 0), argument(call, 1), call.at)],
  [["Object.hasOwn", "Reflect.has"], ({ args }) => operation("contains", args)],
  [["Array.isArray"], (call) => hasType(argument(call, 0), literal("list"))],
  [
    ["max", "Math.max"],
    // Of statuses, the highest is one that failed.
    ({ trace, args }) => {
      const all = args.flatMap((arg) => (arg.kind === "list" ? arg.items.map(({ value }) => value) : arg));
      const codes = all.flatMap(possible).map((one) => (one.kind === "literal" ? one.value : undefined));
      if (
        codes.length < 50 &&
        codes.every((code) => typeof code === "number") &&
        args.every(
          (arg) => arg.kind !== "list" || arg.items.every(({ path }) => !path || encloses(path, trace.path)),
        )
      ) {
        const highestFirst = [...new Set(codes)].sort((a, b) => b - a).map((code) => literal(code));
        return either(
          highestFirst.map((code) =>
            trace.when(anyOf(all.map((one) => operation("equals", [one, code]))), "", () => code),
          ),
        );
      }
      const isStatus = (one: Value) => possible(one).some((choice) => isOperation(choice, "run"));
      return all.some(isStatus) && all.every((one) => isStatus(one) || sketchOf(one) === "0")
        ? anyOf(all)
        : unknown(...args);
    },
  ],
  [
    ["min", "Math.min"],
    ({ trace, args }) => {
      const count = args.find((arg) => isOperation(arg, "length") || isOperation(arg, "run"));
      return count && args.some((arg) => sketchOf(arg) === "1") ? flagOf(trace, count) : unknown(...args);
    },
  ],
  [
    [
      "list",
      "tuple",
      "set",
      "frozenset",
      "sorted",
      "Set",
      "Array.from",
      "Object.freeze",
      "structuredClone",
      "stream.Readable.from",
      "Promise.resolve",
      "Promise.all",
      "iter",
      "collections.deque",
      "copy.copy",
      "copy.deepcopy",
      "types.MappingProxyType",
      "asyncio.run",
      "Buffer.from",
      "Response",
      "io.TextIOWrapper",
      "textwrap.dedent",
      "textwrap.fill",
      "inspect.cleandoc",
      "path.expanduser",
    ],
    (call) => call.args[0] ?? listOf([]),
  ],
  [["bool", "Boolean"], (call) => not(not(argument(call, 0)))],
  [["functools.wraps"], () => unknown()],
  [
    ["getattr"],
    (call) =>
      firstOf(
        call.trace,
        memberOf(call.trace, argument(call, 0), argument(call, 1), call.at),
        call.args[2] ?? NOTHING,
      ),
  ],
  [
    ["operator.itemgetter"],
    ({ trace, args: keys, at }) => ({
      kind: "function",
      call([owner = unknown()]) {
        const items = keys.map((key) => memberOf(trace, owner, key, key.kind === "literal" ? key.at : at));
        return items.length === 1 && items[0] ? items[0] : listOf(items);
      },
    }),
  ],
  [
    ["collections.defaultdict"],
    (call) => {
      const [make, table] = call.args;
      const otherwise = invoke(make);
      const given = table ?? newObject(call.at);
      if (given.kind === "object" && otherwise.kind === "literal") return { ...given, otherwise };
      return (
        table ?? (nameOf(make) === "dict" ? { ...newObject(call.at), growsDicts: true } : unknownCall(call))
      );
    },
  ],
  [["collections.namedtuple"], namedTuple],
  [["enumerate"], (call) => numbered(argument(call, 0), true, call.args.length < 2 && !call.named)],
  [["indexes of"], (call) => numbered(argument(call, 0), false)],
  [
    ["range"],
    ({ args }) =>
      isOperation(args[0], "length") && args.length === 1
        ? numbered(args[0].args[0] ?? unknown(), false)
        : unknown(...args),
  ],
  [
    ["int", "Number"],
    (call) => (isFlag(argument(call, 0)) ? flagOf(call.trace, argument(call, 0)) : argument(call, 0)),
  ],
  [
    ["setattr", "object.__setattr__"],
    (call) => {
      setMember(call.trace, argument(call, 0), argument(call, 1), argument(call, 2), call.at);
      return NOTHING;
    },
  ],
  [["vars", "dataclasses.asdict"], (call) => across(argument(call, 0), fieldsOf)],
  [
    ["typing.ClassVar"],
    ({ args: [given = unknown()] }) => {
      const own = given.kind === "literal" ? { ...given } : given;
      if (own !== given) CLASS_VARIABLES.add(own);
      return own;
    },
  ],
  [["len"], applying("length")],
  [["any", "all"], (call, name) => someOf(argument(call, 0), name === "all")],
  [["next"], (call) => firstItem(argument(call, 0), call.args[1])],
  [["isinstance"], (call) => isInstance(argument(call, 0), argument(call, 1))],
  [
    ["dict", "collections.OrderedDict", "types.SimpleNamespace", "argparse.Namespace"],
    (call) => merge(newObject(call.at), asTable(call.args[0], call.at), call.named),
  ],
  [["Object.fromEntries"], (call) => fromPairs(argument(call, 0), call.at)],
  [
    ["Map"],
    ({ args: [pairs], at }) => {
      if (!pairs) return newObject(at);
      // One whose keys are patterns can only be looped over.
      const [first] = pairs.kind === "list" ? pairs.items : [];
      return first?.value.kind === "list" && isOperation(first.value.items[0]?.value, "regex")
        ? pairs
        : fromPairs(pairs, at);
    },
  ],
  [
    ["dataclasses.fields"],
    ({ trace, args: [type = unknown()], at }) =>
      trace.each(entriesOf(fieldsOf(type), "keys"), "", (name) => {
        const field = { ...newObject(at), open: true };
        setEntry(field, "name", name, at);
        return field;
      }),
  ],
  [["delete from"], ({ args: [owner = unknown(), key] }) => without(owner, key)],
  [["Object.assign"], (call) => mergeInto(call, argument(call, 0), ...call.args.slice(1))],
  [
    ["Object.entries", "Object.keys", "Object.values"],
    (call, name) => entriesOf(argument(call, 0), name.slice(7)),
  ],
];
