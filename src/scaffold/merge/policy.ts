import { isDeepStrictEqual } from "node:util";
import type { Policy } from "../items/item.ts";

function without(list: unknown[], others: unknown[]): unknown[] {
  return list.filter((entry) => !others.some((other) => isDeepStrictEqual(entry, other)));
}

function mergeValue(base: unknown, yours: unknown, ours: unknown): unknown {
  if (isDeepStrictEqual(yours, base)) return ours;
  const [baseList = [], ourList = []] = [base, ours];
  if (!Array.isArray(baseList) || !Array.isArray(yours) || !Array.isArray(ourList)) return yours;
  return [...without(yours, without(baseList, ourList)), ...without(ourList, [...baseList, ...yours])];
}

/** Lists merge as sets, so what the user added or took out stays so. On any other value the user wins. */
export function mergePolicy(base: Policy, yours: Policy, ours: Policy): Policy {
  const keys = [...new Set([...Object.keys(yours), ...Object.keys(ours)])];
  const entries = keys.map((key) => [key, mergeValue(base[key], yours[key], ours[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** `policy` with the list entries and other values of `extra`. */
export function extendPolicy(policy: Policy, extra: Policy): Policy {
  const entries = Object.entries(extra).map(([key, value]) => {
    const list = policy[key];
    return [key, Array.isArray(list) && Array.isArray(value) ? [...list, ...without(value, list)] : value];
  });
  return { ...policy, ...Object.fromEntries(entries) };
}
