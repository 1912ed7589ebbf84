import {
  across,
  NOTHING,
  newObject,
  type ObjectValue,
  type Option,
  setEntry,
  stringOf,
  unknown,
  type Value,
} from "../values.ts";
import { merge } from "./collections.ts";
import type { Of, Walk } from "./context.ts";
import type { Scope } from "./scope.ts";
import type { Node } from "./syntax.ts";

const spread = (value: Value): Option[] =>
  value.kind === "list" ? value.items.slice(0, 1000) : [{ value: unknown(value) }];

/** With a choice of lists spread into it, it is a choice of lists. */
export function listFrom(walk: Walk, nodes: Node[], scope: Scope): Value {
  const values = nodes.map((node) => walk.value(node.type === "spread" ? node.value : node, scope));
  const choice = values.find((value, index) => value.kind === "either" && nodes[index]?.type === "spread");
  return across(choice ?? NOTHING, (chosen) => ({
    kind: "list",
    items: values.flatMap((value, index) =>
      nodes[index]?.type === "spread" ? spread(value === choice ? chosen : value) : { value },
    ),
  }));
}

export function itemsOf(walk: Walk, nodes: Node[], scope: Scope): Option[] {
  return nodes.flatMap((node) => {
    const value = walk.value(node.type === "spread" ? node.value : node, scope);
    return node.type === "spread" ? spread(value) : { value };
  });
}

export function objectOf(walk: Walk, { entries, at }: Of<"object">, scope: Scope): ObjectValue {
  const object = newObject(at);
  for (const entry of entries) {
    const key = entry.key && walk.value(entry.key, scope);
    const value = walk.value(entry.value, scope);
    if (key?.kind === "literal") setEntry(object, String(key.value), value, entry.key?.at ?? at);
    else if (key?.kind === "list" && key.items.every((item) => stringOf(item.value)))
      setEntry(object, String(key.items.map((item) => stringOf(item.value))), value, entry.key?.at ?? at);
    else merge(object, key ? unknown() : value);
  }
  walk.trace.facts.objects.push(object);
  return object;
}
