import { type AnyNode, type Declaration, Parser, type SwitchStatement } from "acorn";
import { deletion, type Lowering, type Node, type Notes, placed, type Shape } from "./syntax.ts";

const OPERATORS: Record<string, string> = {
  "&&": "and",
  "||": "or",
  "??": "or",
  "!": "not",
  "===": "==",
  "!==": "!=",
};
const isHoisted = (node: AnyNode) =>
  /^(Function|Import)Declaration$/.test(
    ("declaration" in node && node.declaration ? node.declaration : node).type,
  );

function namesIn(declaration: Declaration | null | undefined): AnyNode[] {
  if (declaration?.type === "VariableDeclaration") return declaration.declarations.map(({ id }) => id);
  return declaration?.id ? [declaration.id] : [];
}

/** The parts of `for (let index = 0; index < list.length; index++)`. */
function countedLoop(init?: AnyNode | null, test?: AnyNode | null, update?: AnyNode | null) {
  const [first, more] = init?.type === "VariableDeclaration" ? init.declarations : [];
  const isFromZero = first?.init?.type === "Literal" && first.init.value === 0 && !more;
  const limit = test?.type === "BinaryExpression" && test.operator === "<" ? test.right : undefined;
  if (!isFromZero || update?.type !== "UpdateExpression" || limit?.type !== "MemberExpression")
    return undefined;
  return "name" in limit.property && limit.property.name === "length"
    ? { index: first.id, list: limit.object }
    : undefined;
}

/** The name of the syntax, if only an ES module may have it. What TypeScript says of types is gone before it runs. */
function moduleSyntaxOf(node: AnyNode, isTopLevel: boolean): string | undefined {
  if (node.type === "MetaProperty") return node.meta.name === "import" ? "import.meta" : undefined;
  if (node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await))
    return isTopLevel ? "await" : undefined;
  if (!/^(Import|Export\w+)Declaration$/.test(node.type)) return undefined;
  const { importKind, exportKind } = node as { importKind?: string; exportKind?: string };
  return (importKind ?? exportKind) === "type" ? undefined : node.type.slice(0, 6).toLowerCase();
}

function lowerTree(tree: AnyNode, notes: Notes): Node {
  /** How many functions are around the node. */
  let depth = 0;
  const all = (nodes: readonly (AnyNode | null)[]) => nodes.map(lower);

  function lower(node: AnyNode | null | undefined): Node {
    if (!node) return { type: "literal", value: null, at: 0, end: 0 };
    return made(node, shapeOf(node));
  }

  const made = (node: AnyNode, shape: Shape) => placed(shape, node.start, node.end);

  function text(node: AnyNode, value: string): Node {
    notes.words.push(value);
    return made(node, { type: "literal", value });
  }

  function string(node: AnyNode, value: string): Node {
    notes.literals.push({ at: node.start, text: value });
    return text(node, value);
  }

  const keyOf = (key: AnyNode, isComputed: boolean) =>
    !isComputed && (key.type === "Identifier" || key.type === "PrivateIdentifier")
      ? text(key, key.name)
      : lower(key);
  function propertyOf(member: { key: AnyNode; computed: boolean; kind?: string; value?: AnyNode | null }) {
    const [key, value] = [keyOf(member.key, member.computed), lower(member.value)];
    if (value.type === "function" && member.kind === "get" && key.type === "literal")
      Object.assign(value, { isGetter: true, name: String(key.value) });
    return { key, value };
  }
  const declare = (node: AnyNode, target: Node, value: Node) =>
    made(node, { type: "assign", target, value, declares: "fresh" });
  const exported = (node: AnyNode, key: Node, value: Node) => {
    const object = made(node, { type: "name", name: "exports" });
    return made(node, { type: "assign", target: made(node, { type: "member", object, key }), value });
  };

  /** A chain of `if`s inside a loop of one pass, which `break` leaves. */
  function switchOf(node: SwitchStatement): Shape {
    const subject = made(node, { type: "name", name: "switch" });
    const bodies = node.cases.map(({ consequent }) => all(consequent));
    const bodyFrom = (index: number) =>
      made(node, { type: "block", items: bodies.slice(index, index + 8).flat() });
    const fallback = node.cases.findIndex(({ test }) => !test);
    const body = node.cases.reduceRight<Node>(
      (no, { test }, index) => {
        if (!test) return no;
        const equals = made(test, { type: "operator", operator: "==", operands: [subject, lower(test)] });
        return made(test, { type: "if", test: equals, yes: bodyFrom(index), no });
      },
      bodyFrom(fallback === -1 ? bodies.length : fallback),
    );
    return {
      type: "loop",
      target: subject,
      over: made(node, { type: "list", items: [lower(node.discriminant)] }),
      body,
    };
  }

  function shapeOf(node: AnyNode): Shape {
    const use = moduleSyntaxOf(node, depth === 0);
    if (use) notes.moduleUses.push({ at: node.start, name: use, type: "module" });
    switch (node.type) {
      case "Program":
      case "BlockStatement":
        return {
          type: "block",
          items: all([...node.body.filter(isHoisted), ...node.body.filter((item) => !isHoisted(item))]),
        };
      case "SequenceExpression":
        return { type: "block", items: all(node.expressions) };
      case "Literal":
        if (node.regex) {
          notes.literals.push({ at: node.start, text: node.regex.pattern, isRegex: true });
          return { type: "regex", source: node.regex.pattern, flags: node.regex.flags };
        }
        if (typeof node.value === "string") return string(node, node.value);
        return {
          type: "literal",
          value: typeof node.value === "bigint" ? Number(node.value) : (node.value as number),
        };
      case "TemplateLiteral":
        return {
          type: "template",
          items: node.quasis.flatMap((part, index) => [
            string(part, part.value.cooked ?? ""),
            ...all(node.expressions.slice(index, index + 1)),
          ]),
        };
      case "TaggedTemplateExpression":
        if (
          node.tag.type === "MemberExpression" &&
          node.tag.property.type === "Identifier" &&
          node.tag.property.name === "raw"
        )
          for (const { value } of node.quasi.quasis) value.cooked = value.raw;
        return { type: "call", callee: lower(node.tag), args: [lower(node.quasi)], isTag: true };
      case "Identifier":
        notes.words.push(node.name);
        return node.name === "undefined" ? lower(undefined) : { type: "name", name: node.name };
      case "ThisExpression":
        return { type: "name", name: "this" };
      case "Super":
        return { type: "name", name: "super" };
      case "MetaProperty":
        return { type: "name", name: "import.meta" };
      case "MemberExpression":
        return { type: "member", object: lower(node.object), key: keyOf(node.property, node.computed) };
      case "CallExpression":
      case "NewExpression": {
        const [callee, args] = [lower(node.callee), all(node.arguments)];
        const method = callee.type === "member" && callee.key.type === "literal" && callee.key.value;
        const handler = method === "catch" ? args[0] : method === "then" && args[1];
        if (callee.type !== "member" || !handler) return { type: "call", callee, args };
        const target = made(node, { type: "name", name: "catch" });
        const body = made(node, { type: "call", callee: handler, args: [target] });
        const caught = made(node, {
          type: "try",
          body: callee.object,
          handlers: [{ catches: [], target, body }],
        });
        // The second function of a `then` does not catch what the first throws.
        return method === "then"
          ? { type: "call", callee: { ...callee, object: caught }, args: args.slice(0, 1) }
          : caught;
      }
      case "ImportExpression":
        return node.source.type === "Literal"
          ? { type: "import", module: String(node.source.value) }
          : { type: "other" };
      case "ObjectExpression":
      case "ObjectPattern":
        return {
          type: "object",
          entries: node.properties.map((entry) =>
            entry.type === "Property" ? propertyOf(entry) : { value: lower(entry.argument) },
          ),
        };
      case "ArrayExpression":
      case "ArrayPattern":
        return { type: "list", items: all(node.elements) };
      case "SpreadElement":
      case "RestElement":
        return { type: "spread", value: lower(node.argument) };
      case "AssignmentPattern":
        return { type: "default", target: lower(node.left), value: lower(node.right) };
      case "BinaryExpression":
      case "LogicalExpression":
        return {
          type: "operator",
          operator: OPERATORS[node.operator] ?? node.operator,
          operands: all([node.left, node.right]),
        };
      case "UnaryExpression":
        if (node.operator === "delete") return deletion(lower(node.argument));
        return {
          type: "operator",
          operator: OPERATORS[node.operator] ?? node.operator,
          operands: [lower(node.argument)],
        };
      case "UpdateExpression":
        return { type: "assign", target: lower(node.argument), value: made(node, { type: "other" }) };
      case "AssignmentExpression": {
        const [target, right, operator] = [lower(node.left), lower(node.right), node.operator.slice(0, -1)];
        const value = operator
          ? made(node, {
              type: "operator",
              operator: OPERATORS[operator] ?? operator,
              operands: [target, right],
            })
          : right;
        return { type: "assign", target, value };
      }
      case "VariableDeclaration":
        return {
          type: "block",
          items: node.declarations.map((one) => {
            const [target, value] = [lower(one.id), lower(one.init)];
            if (value.type === "function" && target.type === "name") value.name ||= target.name;
            return declare(one, target, value);
          }),
        };
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression": {
        depth++;
        const body = node.expression
          ? made(node.body, { type: "return", value: lower(node.body) })
          : lower(node.body);
        depth--;
        // TypeScript's `constructor(private name)` also stores the argument.
        const params = node.params.map((param) =>
          lower("parameter" in param ? (param.parameter as AnyNode) : param),
        );
        const stores = params.flatMap((param, index) => {
          const value = param.type === "default" ? param.target : param;
          if (value.type !== "name" || !("parameter" in (node.params[index] ?? {}))) return [];
          const target = made(node, {
            type: "member",
            object: made(node, { type: "name", name: "this" }),
            key: text(node, value.name),
          });
          return made(node, { type: "assign", target, value });
        });
        const value = made(node, {
          type: "function",
          name: node.id?.name ?? "",
          params,
          body: made(node, { type: "block", items: [...stores, body] }),
        });
        return node.type === "FunctionDeclaration" && node.id ? declare(node, lower(node.id), value) : value;
      }
      case "ClassDeclaration":
      case "ClassExpression": {
        const entries = node.body.body.flatMap((member) => ("key" in member ? propertyOf(member) : []));
        const members = made(node, { type: "object", entries });
        const value = made(node, {
          type: "class",
          name: node.id?.name ?? "",
          bases: [lower(node.superClass)],
          members,
        });
        return node.id ? declare(node, lower(node.id), value) : value;
      }
      case "IfStatement":
      case "ConditionalExpression":
        return { type: "if", test: lower(node.test), yes: lower(node.consequent), no: lower(node.alternate) };
      case "SwitchStatement":
        return switchOf(node);
      case "ForOfStatement":
      case "ForInStatement": {
        const target = lower(
          node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left,
        );
        const right = lower(node.right);
        const keys = made(node, { type: "name", name: "Object.keys" });
        const over =
          node.type === "ForInStatement" ? made(node, { type: "call", callee: keys, args: [right] }) : right;
        return { type: "loop", target, over, body: lower(node.body) };
      }
      case "ForStatement":
      case "WhileStatement":
      case "DoWhileStatement": {
        const [init, update] = node.type === "ForStatement" ? [node.init, node.update] : [];
        const counted = countedLoop(init, node.test, update);
        if (counted) {
          const callee = made(node, { type: "name", name: "indexes of" });
          const over = made(node, { type: "call", callee, args: [lower(counted.list)] });
          return { type: "loop", target: lower(counted.index), over, body: lower(node.body) };
        }
        if (node.type === "WhileStatement")
          return {
            type: "if",
            test: lower(node.test),
            yes: made(node, { type: "loop", body: lower(node.body) }),
          };
        const body = made(node, {
          type: "block",
          items: [lower(update), lower(node.test), lower(node.body)],
        });
        return { type: "block", items: [lower(init), made(node, { type: "loop", body })] };
      }
      case "TryStatement": {
        const { handler } = node;
        const handlers = handler
          ? [{ catches: [], target: lower(handler.param), body: lower(handler.body) }]
          : [];
        return { type: "try", body: lower(node.block), handlers, last: lower(node.finalizer) };
      }
      case "ReturnStatement":
        return { type: "return", value: lower(node.argument) };
      case "ThrowStatement":
        return { type: "throw", value: lower(node.argument) };
      case "BreakStatement":
        return { type: "break" };
      case "ContinueStatement":
        return { type: "continue" };
      case "AwaitExpression":
        return lower(node.argument);
      case "YieldExpression": {
        const value = lower(node.argument);
        return { type: "yield", value: node.delegate ? made(node, { type: "spread", value }) : value };
      }
      case "LabeledStatement":
        return lower(node.body);
      case "ImportDeclaration": {
        const object = made(node, { type: "import", module: String(node.source.value) });
        const items = node.specifiers.map((one) => {
          const value =
            one.type === "ImportSpecifier"
              ? made(one, { type: "member", object, key: keyOf(one.imported, false) })
              : one.type === "ImportDefaultSpecifier"
                ? made(one, { type: "import", module: String(node.source.value), member: "default" })
                : object;
          return declare(one, lower(one.local), value);
        });
        return { type: "block", items };
      }
      case "ExportAllDeclaration": {
        const value = made(node, { type: "import", module: String(node.source.value) });
        if (node.exported) return exported(node, keyOf(node.exported, false), value);
        const callee = made(node, { type: "name", name: "Object.assign" });
        return { type: "call", callee, args: [made(node, { type: "name", name: "exports" }), value] };
      }
      case "ExportDefaultDeclaration":
        return exported(node, text(node, "default"), lower(node.declaration));
      case "ExportNamedDeclaration": {
        const { declaration, source } = node;
        const bindingOf = (local: AnyNode) =>
          source
            ? made(node, {
                type: "member",
                object: made(node, { type: "import", module: String(source.value) }),
                key: keyOf(local, false),
              })
            : lower(local);
        const pairs = [
          ...namesIn(declaration).map((id) => ({ local: id, exported: id })),
          ...node.specifiers,
        ];
        return {
          type: "block",
          items: [
            lower(declaration),
            ...pairs.map((pair) => exported(node, keyOf(pair.exported, false), bindingOf(pair.local))),
          ],
        };
      }
      default:
        return typeScriptShape(node);
    }
  }

  /** An enum or a namespace is an object. `as`, `satisfies` and `!` wrap an `expression`, as a statement and `?.` do. */
  function typeScriptShape(node: AnyNode): Shape {
    const { id, members, expression, body } = node as {
      id?: AnyNode;
      body?: { body?: AnyNode[] };
      members?: { id: AnyNode; initializer?: AnyNode }[];
      expression?: AnyNode;
    };
    if (id && body?.body && String(node.type) === "TSModuleDeclaration") {
      const statements = body.body.map(
        (item) => (item.type === "ExportNamedDeclaration" && item.declaration) || item,
      );
      const entries = body.body
        .flatMap((item) => (item.type === "ExportNamedDeclaration" ? namesIn(item.declaration) : []))
        .map((name) => ({ key: keyOf(name, false), value: lower(name) }));
      return {
        type: "block",
        items: [...all(statements), declare(node, lower(id), made(node, { type: "object", entries }))],
      };
    }
    if (!id || !members) return typeof expression === "object" ? lower(expression) : { type: "other" };
    const entries = members.map((member, index) => ({
      key: keyOf(member.id, false),
      value: member.initializer ? lower(member.initializer) : made(node, { type: "literal", value: index }),
    }));
    return declare(node, lower(id), made(node, { type: "object", entries }));
  }

  return lower(tree);
}

export function loweringWith(parser: typeof Parser, locations = false): Lowering {
  const options = {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
    locations,
  } as const;
  return (source, notes) => {
    const sourceType = /^(import|export)\b|\bimport\.meta\b/m.test(source) ? "module" : "script";
    return lowerTree(parser.parse(source, { ...options, sourceType }), notes);
  };
}

export const lower = loweringWith(Parser);
