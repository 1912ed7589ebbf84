import { escapeRegex } from "../../operations.ts";
import {
  across,
  concat,
  EMPTY,
  isFlag,
  literal,
  operation,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from "../../values.ts";
import { argument, keyword } from "../call.ts";
import { asText, withoutUndefined } from "../collections.ts";
import { pythonFlag } from "../operators.ts";
import { pythonRegex, replace, search } from "../patterns.ts";
import { type Row, same } from "./row.ts";

/** What searches, splits or makes a text. */
export const TEXT: Row[] = [
  [
    ["re.split"],
    (call) => operation("split", [argument(call, 1), pythonRegex(argument(call, 0), undefined)]),
  ],
  [
    ["json.dumps", "JSON.stringify"],
    (call) => {
      const value = argument(call, 0);
      // A replacer may leave out or change any value.
      if (!call.isPython && call.args[1] && call.args[1].kind !== "literal")
        return operation("json", [unknown(value)]);
      const written = (one: Value) => {
        const own = one.kind === "object" ? one.entries.get("toJSON")?.value : undefined;
        return across(own?.kind === "function" ? own.call([], undefined, one) : one, withoutUndefined);
      };
      return operation("json", [call.isPython ? value : across(value, written)]);
    },
  ],
  [["re.compile"], (call) => pythonRegex(argument(call, 0), call.args[1] ?? keyword(call, "flags"))],
  [
    ["re.search", "re.match", "re.fullmatch", "re.findall"],
    (call, name) =>
      search(
        call,
        argument(call, 1),
        pythonRegex(argument(call, 0), call.args[2] ?? keyword(call, "flags"), name.slice(3)),
      ),
  ],
  [
    ["re.finditer"],
    (call) => unknown(search(call, argument(call, 1), pythonRegex(argument(call, 0), call.args[2]))),
  ],
  [
    ["re.sub"],
    (call) =>
      replace(
        call,
        argument(call, 2),
        operation("regex", [argument(call, 0), literal("g")]),
        argument(call, 1),
      ),
  ],
  [
    ["re.escape"],
    (call) =>
      stringOf(call.args[0]) ? literal(escapeRegex(sketchOf(argument(call, 0)))) : unknown(...call.args),
  ],
  [["RegExp"], (call) => operation("regex", [argument(call, 0), call.args[1] ?? EMPTY])],
  [["shlex.split"], (call) => operation("split", [argument(call, 0)])],
  [
    ["str", "String"],
    (call) => {
      const value = argument(call, 0);
      return call.isPython && isFlag(value) ? pythonFlag(call.trace, value) : asText(value);
    },
  ],
  [
    ["String.raw"],
    ({ args: [given = unknown(), ...values] }) => {
      const pieces = given.kind === "object" ? given.entries.get("raw")?.value : given;
      if (pieces?.kind !== "list") return given;
      return concat(pieces.items.flatMap(({ value }, index) => [value, values[index] ?? EMPTY]));
    },
  ],
  [["url.fileURLToPath", "string.Template"], same],
  [["Buffer.concat"], (call) => unknown(argument(call, 0))],
  [["util.styleText"], (call) => argument(call, 1)],
];
