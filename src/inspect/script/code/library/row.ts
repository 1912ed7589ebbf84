import { literal, type Operator, operation, unknown, type Value } from "../../values.ts";
import { argument, type Call, invoke } from "../call.ts";

type Builtin = (call: Call, name: string) => Value;

/** What some functions of a library do, by the full name of each. */
export type Row = [names: string[], Builtin];

export const same: Builtin = (call) => argument(call, 0);
export const applying =
  (operator: Operator): Builtin =>
  ({ args }) =>
    operation(operator, args);

export function onlyOnError({ trace, args }: Call): Value {
  for (const arg of args) trace.when(literal(false), "", () => invoke(arg), "error-handler");
  return unknown();
}
