import { fromHoles, withHoles } from "../../holes.ts";
import { literal, type Value } from "../../values.ts";

/** An operator, `if`, `try` or `.[]` is a call by that name. */
export type Filter =
  | { type: "value"; value: Value }
  | { type: "call"; name: string; args: Filter[]; at: number }
  | { type: "object"; entries: { key: Filter; value: Filter; at: number }[]; at: number }
  /** `source as pattern | body` */
  | { type: "bind"; source: Filter; pattern: Filter; body: Filter }
  | { type: "def"; name: string; params: string[]; body: Filter; rest: Filter };

/** From the loosest to the tightest. */
const OPERATORS = [
  ["|"],
  [","],
  ["//"],
  ["=", "|=", "+=", "-=", "*=", "//="],
  ["or"],
  ["and"],
  ["==", "!=", "<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];
const LEVELS = new Map(OPERATORS.flatMap((marks, level) => marks.map((mark) => [mark, level] as const)));
/** An object's value ends at a comma. */
const PAST_COMMA = 2;
const TOKEN = /(?:\s|#.*)*([.$@]?[a-z_]\w*|\d+(?:\.\d+)?|\/\/=?|[-+*|=!<>]=|\.\.|\S|$)/iy;
const TEXT = /((?:[^"\\]|\\[^(])*)("|\\\()/y;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Throws a SyntaxError at what it cannot read. */
export function parseFilter(given: Value, start: number): Filter {
  const { source, parts } = withHoles(given);
  let [token, at, end] = ["", start, 0];

  function next(): string {
    const last = token;
    TOKEN.lastIndex = end;
    token = TOKEN.exec(source)?.[1] ?? "";
    end = TOKEN.lastIndex;
    at = start + end - token.length;
    return last;
  }
  const skip = (mark: string) => token === mark && Boolean(next());
  function before<Result>(mark: string, result: Result): Result {
    if (!skip(mark)) throw new SyntaxError(`jq wants ${mark}`);
    return result;
  }
  const call = (name: string, args: Filter[] = [], place = at): Filter => ({
    type: "call",
    name,
    args,
    at: place,
  });
  const constant = (value: string | number): Filter => ({ type: "value", value: literal(value, at) });

  /** Its pieces take turns with what is put between them. */
  function text(format = "@text"): Filter {
    const [args, place] = [[] as Filter[], at];
    for (let mark = ""; mark !== '"'; ) {
      TEXT.lastIndex = end;
      const [all, piece = "", closing = ""] = TEXT.exec(source) ?? [];
      if (!all) throw new SyntaxError("jq wants a quote");
      const plain = piece.replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter);
      args.push({ type: "value", value: fromHoles(plain, parts, place) });
      [mark, end] = [closing, TEXT.lastIndex];
      next();
      if (mark !== '"') args.push(call("|", [expression(), call(format)]));
    }
    return call('"', args, place);
  }

  function object(): Filter {
    const made: Filter = { type: "object", entries: [], at };
    for (next(); !skip("}"); skip(",")) {
      const [word, place] = [token, at];
      const isBare = /^\$?\w+$/.test(word);
      const key = isBare ? constant(next().replace("$", "")) : term();
      const short = word.startsWith("$") ? call(word) : call("[]", [call("."), key], place);
      const hasValue = skip(":");
      let value = hasValue ? expression(PAST_COMMA) : short;
      while (skip("|")) value = call("|", [value, expression(PAST_COMMA)]);
      made.entries.push({ key: hasValue && word.startsWith("$") ? short : key, value, at: place });
    }
    return made;
  }

  function conditional(): Filter {
    const [test, yes] = [before("then", expression()), expression()];
    return call("if", [
      test,
      yes,
      skip("elif") ? conditional() : before("end", skip("else") ? expression() : call(".")),
    ]);
  }

  function argumentList(): Filter[] {
    if (!skip("(")) return [];
    const args = [expression()];
    while (skip(";")) args.push(expression());
    return before(")", args);
  }

  function term(): Filter {
    const place = at;
    if (token === '"') return text();
    if (token === "{") return object();
    if (/^\.[a-z_]/i.test(token)) return call(".");
    if (/^\d/.test(token)) return constant(Number(next()));
    const word = next();
    if (word === ".") return token === '"' ? call("[]", [call("."), text()], place) : call(".");
    if (word === "(") return before(")", expression());
    if (word === "[") return call("[", skip("]") ? [] : [before("]", expression())]);
    if (word === "-") return call("-", [constant(0), suffixed()]);
    if (word === "if") return conditional();
    if (word === "try") return call("try", [suffixed(), ...(skip("catch") ? [suffixed()] : [])]);
    if (word === "reduce" || word === "foreach") {
      const source = before("as", suffixed());
      term();
      argumentList();
      return call("|", [source, call(word)]);
    }
    if (word.startsWith("@") && token === '"') return text(word);
    if (!/^([$@]?\w+|\.\.)$/.test(word)) throw new SyntaxError(`jq wants no ${word}`);
    return call(word, /^\w/.test(word) ? argumentList() : [], place);
  }

  function suffixed(): Filter {
    for (let filter = term(); ; ) {
      const place = at;
      if (/^\.[a-z_]/i.test(token)) filter = call("[]", [filter, constant(next().slice(1))], place);
      else if (skip(".") && token === '"') filter = call("[]", [filter, text()], place);
      else if (skip("[")) {
        const keys = token === "]" ? [] : [token === ":" ? constant(0) : expression()];
        if (skip(":")) keys.push(token === "]" ? call("null") : expression());
        filter = before("]", call("[]", [filter, ...keys], place));
      } else if (!skip("?")) return filter;
    }
  }

  function expression(level = 0): Filter {
    if (skip("def")) {
      const name = next();
      const params = argumentList().map((param) => (param.type === "call" ? param.name : ""));
      before(":", name);
      return { type: "def", name, params, body: before(";", expression()), rest: expression(level) };
    }
    let left = suffixed();
    if (skip("as")) return { type: "bind", source: left, pattern: before("|", term()), body: expression() };
    for (let own = LEVELS.get(token) ?? -1; own >= level; own = LEVELS.get(token) ?? -1) {
      const place = at;
      left = call(next(), [left, expression(own + 1)], place);
    }
    return left;
  }

  next();
  const filter = expression();
  if (token !== "") throw new SyntaxError(`jq wants no ${token}`);
  return filter;
}
