import { clausesOf, forLezer, logicChain, type PythonNode, pythonTree, splitAt } from "./python-tree.ts";
import { deletion, type Lowering, type Node, type Property, placed, type Shape } from "./syntax.ts";

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  b: "\b",
  "\\": "\\",
  '"': '"',
  "'": "'",
  "\n": "",
};

function unescaped(written: string, mark: string): string {
  if (mark.length === 1) return ESCAPES[mark] ?? written;
  const code = Number.parseInt(mark.slice(1), 16);
  // A character that goes by its name is some sign.
  return code <= 0x10ffff ? String.fromCodePoint(code) : "\u00b7";
}

const SAME_OPERATORS: Record<string, string> = { is: "==", "is not": "!=" };

export const lower: Lowering = (written, notes) => {
  const source = forLezer(written);
  const textOf = (node?: PythonNode) => (node ? source.slice(node.at, node.end) : "");
  const inner = (node: PythonNode) => node.children.slice(1, -1);
  const globals = new Set<string>();

  const made = (node: { at: number; end: number }, shape: Shape) => placed(shape, node.at, node.end);

  const one = (node?: PythonNode): Node =>
    node ? made(node, shapeOf(node)) : { type: "literal", value: null, at: 0, end: 0 };
  const block = (node: PythonNode, items: Node[]) => made(node, { type: "block", items });
  const operator = (node: PythonNode, operator: string, operands: Node[]) =>
    made(node, { type: "operator", operator, operands });

  function word(node: PythonNode, value = textOf(node)): Node {
    notes.words.push(value);
    return made(node, { type: "literal", value });
  }

  function assign(node: PythonNode, target: Node, value: Node): Node {
    const isGlobal = target.type === "name" && globals.has(target.name);
    return made(node, { type: "assign", target, value, declares: isGlobal ? undefined : "local" });
  }

  function item([first, second]: PythonNode[]): Node {
    return first && second && /^\*+$/.test(textOf(first))
      ? made(first, { type: "spread", value: one(second) })
      : one(first);
  }

  /** One expression, or several that commas make a tuple. */
  function tuple(nodes: PythonNode[]): Node {
    const [first] = nodes;
    return first && nodes.some(({ name }) => name === ",")
      ? made(first, { type: "list", items: splitAt(nodes, ",").map(item) })
      : one(first);
  }

  function string(node: PythonNode): Shape {
    const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|.)/.exec(textOf(node)) ?? [];
    const piece = (at: number, end: number) => {
      let text = source.slice(at, end);
      if (!/r/i.test(prefix))
        text = text.replace(/\\(x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|N\{[^}]*\}|.)/gsu, unescaped);
      if (node.name === "FormatString") text = text.replace(/([{}])\1/g, "$1");
      notes.literals.push({ at, text });
      return word({ ...node, at, end }, text);
    };
    const items: Node[] = [];
    let at = node.at + opening.length;
    for (const hole of node.children.filter(({ name }) => name === "FormatReplacement")) {
      items.push(piece(at, hole.at), one(hole.children[1]));
      at = hole.end;
    }
    const last = piece(at, node.end - quote.length);
    return items.length > 0
      ? { type: "template", items: [...items, last] }
      : Object.assign(last, { at: node.at, end: node.end });
  }

  function logic(node: PythonNode, nodes: PythonNode[]): Node {
    for (const name of ["or", "and"]) {
      const groups = splitAt(nodes, name);
      if (groups.length > 1)
        return operator(
          node,
          name,
          groups.map((group) => logic(node, group)),
        );
    }
    return nodes[0]?.name === "not" ? operator(node, "not", [logic(node, nodes.slice(1))]) : one(nodes[0]);
  }

  function comprehension(node: PythonNode, nodes: PythonNode[]): Node {
    const [result = [], ...loops] = splitAt(nodes, "for");
    const body = loops.reduceRight<Node>(
      (within, loop) => {
        const [head = [], ...tests] = splitAt(loop, "if");
        const [target = [], over = []] = splitAt(head, "in");
        const body = tests.reduceRight<Node>(
          (yes, [test]) => made(node, { type: "if", test: one(test), yes }),
          within,
        );
        return made(node, { type: "loop", target: tuple(target), over: tuple(over), body });
      },
      made(node, {
        type: "yield",
        value:
          result[1]?.name === ":"
            ? made(node, { type: "list", items: [one(result[0]), one(result[2])] })
            : one(result.at(-1)),
      }),
    );
    return body.type === "loop" ? { ...body, isComprehension: true } : body;
  }

  function call(node: PythonNode, callee: Node, list?: PythonNode): Shape {
    const nodes = list ? inner(list) : [];
    if (nodes.some(({ name }) => name === "for"))
      return { type: "call", callee, args: [comprehension(node, nodes)] };
    const args: Node[] = [];
    const entries: Property[] = [];
    for (const group of splitAt(nodes, ",")) {
      const [first, second, third] = group;
      if (first && second?.name === "AssignOp") entries.push({ key: word(first), value: one(third) });
      else if (textOf(first) === "**") entries.push({ value: one(second) });
      else args.push(item(group));
    }
    return {
      type: "call",
      callee,
      args,
      named: entries.length > 0 ? made(node, { type: "object", entries }) : undefined,
    };
  }

  function params(node: PythonNode): Node[] {
    const list = node.children.find(({ name }) => name === "ParamList")?.children ?? [];
    return splitAt(
      list.filter(({ name }) => !/^([()]|TypeDef)$/.test(name)),
      ",",
    ).flatMap((group) => {
      const [first, second, third] = group;
      if (second?.name === "AssignOp")
        return made(node, { type: "default", target: one(first), value: one(third) });
      if (textOf(first) === "**") return made(node, { type: "object", entries: [{ value: one(second) }] });
      return first?.name === "VariableName" || second ? item(group) : [];
    });
  }

  function decorated({ children }: PythonNode): Node {
    const definition = one(children.at(-1));
    if (definition.type !== "assign") return definition;
    const [first] = definition.value.type === "function" ? definition.value.params : [];
    const isMarked = (mark: RegExp) => children.slice(0, -1).some((line) => mark.test(textOf(line)));
    if (definition.value.type === "function") {
      definition.value.isGetter = isMarked(/^@(\w+\.)?(cached_)?property\b/);
      definition.value.isCached = isMarked(/^@[\w.]*cache/);
      definition.value.isManager = isMarked(/^@[\w.]*contextmanager/);
    }
    // A wrapper would not hand on the object that a method is called on.
    if (first?.type === "name" && /^(self|cls)$/.test(first.name)) return definition;
    const value = children.slice(0, -1).reduceRight((value, line) => {
      const parts = line.children.filter(({ name }) => name !== "At" && name !== ".");
      const decorator = parts.reduce<Node | undefined>((object, part) => {
        if (!object) return one(part);
        return made(
          part,
          part.name === "ArgList" ? call(line, object, part) : { type: "member", object, key: word(part) },
        );
      }, undefined);
      return decorator ? made(line, { type: "decorated", decorator, value }) : value;
    }, definition.value);
    return { ...definition, value };
  }

  function imports(node: PythonNode): Node[] {
    const [from, list = from] = splitAt(node.children, "import");
    const module = from === list ? undefined : from?.slice(1).map(textOf).join("");
    return splitAt(list?.filter(({ name }) => !/^[()]$/.test(name)) ?? [], ",").map((group) => {
      const [path = [], [alias] = []] = splitAt(group, "as");
      const object = made(node, {
        type: "import",
        module: module ?? (alias ? path : path.slice(0, 1)).map(textOf).join(""),
        member: module && textOf(path[0]),
      });
      if (module && path[0]) word(path[0]);
      return assign(node, one(alias ?? path[0]), object);
    });
  }

  function matches(subject: Node, pattern: PythonNode): Node {
    if (pattern.name === "OrPattern")
      return operator(
        pattern,
        "or",
        splitAt(pattern.children, "LogicOp")
          .flat()
          .map((part) => matches(subject, part)),
      );
    if (pattern.name === "LiteralPattern")
      return operator(pattern, "==", [subject, one(pattern.children[0])]);
    const always = made(pattern, { type: "literal", value: true });
    if (pattern.name === "MappingPattern") {
      const tests = splitAt(inner(pattern), ",").flatMap(([key, , value]) =>
        key && value
          ? matches(made(key, { type: "member", object: subject, key: one(key.children[0]) }), value)
          : [],
      );
      return operator(pattern, "and", [...tests, always]);
    }
    const items = (list?: PythonNode) => splitAt(list ? inner(list) : [], ",").flat();
    const [first, , alias] = pattern.children;
    if (pattern.name === "AsPattern" && first)
      return operator(pattern, "and", [
        matches(subject, first),
        operator(pattern, "or", [block(pattern, [assign(pattern, one(alias), subject)]), always]),
      ]);
    if (written[pattern.at] === "[" && textOf(pattern) === "_") return operator(pattern, "not", [subject]);
    const [type = ""] =
      (pattern.name === "ClassPattern" && /^\w+/.exec(written.slice(pattern.at, pattern.at + 60))) || [];
    if (/^[A-Z]/.test(type))
      return operator(pattern, "instanceof", [subject, made(pattern, { type: "name", name: type })]);
    // `str(name)`
    const [captured, more] = pattern.name === "ClassPattern" ? items(pattern.children[1]) : [];
    if (captured && !more) return matches(subject, captured);
    if (pattern.name === "SequencePattern") {
      const all = items(pattern);
      const fixed = all.filter(({ name }) => name !== "StarPattern");
      const number = (value: number) => made(pattern, { type: "literal", value });
      const length = made(pattern, {
        type: "member",
        object: subject,
        key: made(pattern, { type: "literal", value: "length" }),
      });
      if (fixed.every((part, index) => part === all[index]))
        return operator(pattern, "and", [
          operator(pattern, fixed.length < all.length ? ">=" : "==", [length, number(fixed.length)]),
          ...fixed.map((part, index) =>
            matches(made(part, { type: "member", object: subject, key: number(index) }), part),
          ),
        ]);
    }
    if (pattern.name !== "CapturePattern") return made(pattern, { type: "other" });
    return operator(pattern, "or", [
      block(pattern, [assign(pattern, one(pattern.children[0]), subject)]),
      always,
    ]);
  }

  function compound(node: PythonNode): Shape {
    const clauses = clausesOf(node);
    const [head, body] = [clauses[0]?.head.slice(1) ?? [], one(clauses[0]?.body)];
    const bodyOf = (keyword: string) => one(clauses.find((clause) => clause.head[0]?.name === keyword)?.body);
    switch (node.name) {
      case "IfStatement":
        return clauses.reduceRight<Node>((no, clause, index) => {
          const yes = index === 0 ? body : one(clause.body);
          return clause.head[1] ? made(node, { type: "if", test: one(clause.head[1]), yes, no }) : yes;
        }, one());
      case "ForStatement": {
        const [target = [], over = []] = splitAt(head, "in");
        const loop = made(node, { type: "loop", target: tuple(target), over: tuple(over), body });
        return block(node, [
          loop,
          /\bbreak\b/.test(textOf(clauses[0]?.body))
            ? made(node, { type: "if", test: made(node, { type: "other" }), yes: bodyOf("else") })
            : bodyOf("else"),
        ]);
      }
      case "WhileStatement":
        return { type: "if", test: one(head[0]), yes: made(node, { type: "loop", body }) };
      case "WithStatement": {
        const opened = splitAt(head, ",").map(([value, , target]) =>
          target ? assign(node, one(target), one(value)) : one(value),
        );
        const [manager] = head;
        if (/redirect_stdout\(/.test(textOf(manager))) {
          const restore = made(node, { type: "name", name: "contextlib.redirect_stdout" });
          return block(node, [...opened, body, made(node, { type: "call", callee: restore, args: [] })]);
        }
        if (!manager || !/__exit__|contextmanager/.test(source) || /^open\(/.test(textOf(manager)))
          return block(node, [...opened, body]);
        // The script's own context manager gets each error first.
        const held = made(node, { type: "name", name: `with ${node.at}` });
        const [[, , target] = [], ...others] = splitAt(head, ",");
        const inside = block(node, [...opened.slice(opened.length - others.length), body]);
        const error = made(node, { type: "name", name: "with error" });
        const callee = made(node, { type: "member", object: held, key: word(node, "__exit__") });
        const handler = {
          catches: ["Exception"],
          target: error,
          body: made(node, { type: "call", callee, args: [error, error, error] }),
        };
        const left = made(node, { type: "call", callee, args: [one(), one(), one()] });
        const otherwise = made(node, { type: "try", body: block(node, [inside, left]), handlers: [handler] });
        return block(node, [
          assign(node, held, one(manager)),
          made(node, { type: "with", manager: held, target: target && one(target), body: inside, otherwise }),
        ]);
      }
      case "TryStatement": {
        const handlers = clauses
          .filter((clause) => clause.head[0]?.name === "except")
          .map(({ head: [, types, , target], body }) => ({
            catches: textOf(types).match(/\w+(?![\w.])/g) ?? [],
            target: one(target),
            body: one(body),
          }));
        return { type: "try", body: block(node, [body, bodyOf("else")]), handlers, last: bodyOf("finally") };
      }
      case "FunctionDefinition":
        return assign(
          node,
          one(head[0]),
          made(node, { type: "function", name: textOf(head[0]), params: params(node), body }),
        );
      default: {
        const statements = body.type === "block" ? body.items : [];
        const entries = statements.flatMap((member) =>
          member.type === "assign" && member.target.type === "name"
            ? { key: made(member, { type: "literal", value: member.target.name }), value: member.value }
            : [],
        );
        const bases = head[1] ? splitAt(inner(head[1]), ",").map(item) : [];
        return assign(
          node,
          one(head[0]),
          made(node, {
            type: "class",
            name: textOf(head[0]),
            bases,
            members: made(node, { type: "object", entries }),
          }),
        );
      }
    }
  }

  function shapeOf(node: PythonNode): Shape {
    const { children } = node;
    const [first, second, third] = children;
    switch (node.name) {
      case "Script":
      case "Body":
      case "StatementGroup":
        return block(node, children.filter(({ children }) => children.length > 0).map(one));
      case "ExpressionStatement":
        // A string by itself is a comment.
        return first?.name === "String" ? { type: "other" } : tuple(children);
      case "DecoratedStatement":
        return decorated(node);
      case "AwaitExpression":
        return one(children.at(-1));
      case "VariableName":
        notes.words.push(textOf(node));
        return { type: "name", name: textOf(node) };
      case "Number":
        return { type: "literal", value: Number(textOf(node).replaceAll("_", "")) };
      case "Boolean":
        return { type: "literal", value: textOf(node) === "True" };
      case "None":
        return { type: "literal", value: null };
      case "String":
      case "FormatString":
        return string(node);
      case "ContinuedString":
        return { type: "template", items: children.map(one) };
      case "ParenthesizedExpression":
        return one(second);
      case "TupleExpression":
      case "ArrayExpression":
      case "SetExpression":
        return { type: "list", items: splitAt(inner(node), ",").map(item) };
      case "DictionaryExpression":
        return {
          type: "object",
          entries: splitAt(inner(node), ",").map(([key, mark, value]) =>
            value ? { key: one(key), value: one(value) } : { value: one(mark) },
          ),
        };
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
        return comprehension(node, inner(node));
      case "DictionaryComprehensionExpression":
        return {
          type: "call",
          callee: made(node, { type: "name", name: "Object.fromEntries" }),
          args: [comprehension(node, inner(node))],
        };
      case "MemberExpression": {
        if (second?.name !== "Subscript")
          return { type: "member", object: one(first), key: word(third ?? node) };
        const [key] = inner(second);
        if (key?.name !== "Slice") return { type: "member", object: one(first), key: one(key) };
        const colon = key.children.findIndex(({ name }) => name === ":");
        return operator(node, "slice", [
          one(first),
          one(key.children[colon - 1]),
          one(key.children[colon + 1]),
        ]);
      }
      case "CallExpression":
        return call(node, one(first), second);
      case "UnaryExpression":
      case "BinaryExpression": {
        const chain = logicChain(node);
        if (chain.length > 1) return logic(node, chain);
        // The mark that `forLezer` puts after `with`.
        if (!third && written[node.at] === " ") return one(second);
        if (!third) return operator(node, textOf(first), [one(second)]);
        const mark = inner(node).map(textOf).join(" ");
        return operator(node, SAME_OPERATORS[mark] ?? mark, [one(first), one(children.at(-1))]);
      }
      case "ConditionalExpression":
        return { type: "if", test: one(third), yes: one(first), no: one(children[4]) };
      case "LambdaExpression":
        return {
          type: "function",
          name: "",
          params: params(node),
          body: made(node, { type: "return", value: one(children.at(-1)) }),
        };
      case "NamedExpression":
      case "AssignStatement": {
        const sides = splitAt(
          children.filter(({ name }) => name !== "TypeDef"),
          "AssignOp",
        ).map(tuple);
        if (second?.name === "TypeDef" && /^:\s*(typing\.)?ClassVar\b/.test(textOf(second)) && sides[1])
          sides[1] = made(node, {
            type: "call",
            callee: made(node, { type: "name", name: "typing.ClassVar" }),
            args: [sides[1]],
          });
        return sides.length > 1
          ? sides.reduceRight((value, target) => assign(node, target, value))
          : assign(node, one(first), made(node, { type: "other" }));
      }
      case "UpdateStatement":
        return assign(
          node,
          one(first),
          operator(node, textOf(second).replace(/(?<!\|)=$/, ""), [one(first), tuple(children.slice(2))]),
        );
      case "DeleteStatement":
        return block(
          node,
          children.slice(1).map((target) => made(target, deletion(one(target)))),
        );
      case "ScopeStatement":
        for (const name of children.slice(1)) globals.add(textOf(name));
        return { type: "other" };
      case "ImportStatement":
        return block(node, imports(node));
      case "ReturnStatement":
        return { type: "return", value: tuple(children.slice(1)) };
      case "YieldStatement":
        return {
          type: "yield",
          value:
            second?.name === "from"
              ? made(node, { type: "spread", value: one(third) })
              : tuple(children.slice(1)),
        };
      case "PassStatement":
        // The tree has a `pass` for a bare `yield`.
        return written.startsWith("yield", node.at) ? { type: "yield", value: one() } : { type: "other" };
      case "RaiseStatement":
        return { type: "throw", value: one(second) };
      case "AssertStatement":
        return {
          type: "if",
          test: operator(second ?? node, "not", [one(second)]),
          yes: made(node, { type: "throw", value: one(children[3]) }),
        };
      case "BreakStatement":
        return { type: "break" };
      case "ContinueStatement":
        return { type: "continue" };
      case "MatchStatement": {
        const subject = made(node, { type: "name", name: "match subject" });
        const cases = children.at(-1)?.children.filter(({ name }) => name === "MatchClause") ?? [];
        const chain = cases.reduceRight<Node>((no, { children: [, pattern = node, guard, body] }) => {
          const test = operator(pattern, "and", [
            matches(subject, pattern),
            ...(body ? [one(guard?.children[1])] : []),
          ]);
          return made(pattern, { type: "if", test, yes: one(body ?? guard), no });
        }, one());
        return block(node, [assign(node, subject, one(second)), chain]);
      }
      default:
        return children.some(({ name }) => name === "Body") ? compound(node) : { type: "other" };
    }
  }

  return one(pythonTree(source));
};
