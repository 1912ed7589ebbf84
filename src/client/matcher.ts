import { withinDeadline } from "../core/deadline.ts";
import { errorMessage } from "../core/errors.ts";
import { isRecord } from "../core/record.ts";
import { rememberedByText } from "../core/remembered.ts";
import { isSlowToCompile } from "../core/slow-expression.ts";
import { TOOL_ALIASES } from "./tools.ts";

/** How the client reads a group's `matcher`. */
export type Matcher =
  | { kind: "all" }
  | { kind: "names"; names: string[] }
  | { kind: "regex"; regex: RegExp }
  | { kind: "invalid"; message: string };

/** A name, with every older tool name that stands for it. */
const withFormerNames = rememberedByText((name) => [
  name,
  ...[...TOOL_ALIASES].flatMap(([former, current]) => (current === name ? [former] : [])),
]);

export function readMatcher(matcher: string | undefined): Matcher {
  return readOnce(matcher ?? "");
}

const readOnce = rememberedByText((matcher): Matcher => {
  if (!matcher || matcher === "*") return { kind: "all" };
  if (/^[\w\- ,|]+$/.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    return { kind: "names", names: names.filter(Boolean) };
  }
  try {
    return { kind: "regex", regex: new RegExp(matcher) };
  } catch (error) {
    return { kind: "invalid", message: errorMessage(error) };
  }
});

/** Those of `values` that the matcher fires for, or "slow" for a regex that had to be stopped. */
export function matching(matcher: string | undefined, values: readonly string[]): string[] | "slow" {
  const read = readMatcher(matcher);
  if (read.kind === "all") return [...values];
  if (read.kind === "invalid") return [];
  const fits = (name: string) => (read.kind === "names" ? read.names.includes(name) : read.regex.test(name));
  const filter = () => values.filter((value) => withFormerNames(value).some(fits));
  if (read.kind !== "regex" || !mayBacktrack(read.regex)) return filter();
  return isSlowToCompile(read.regex) ? "slow" : withinDeadline(read.regex.source, filter);
}

/**
 * What a hook with this matcher is sent for a tool call, or undefined if it does not fire. One that fits
 * Bash but not Monitor gets a Monitor command in Bash's form. A regex that is too slow counts as fitting.
 */
export function payloadSeenBy(matcher: string | undefined, payload: Record<string, unknown>) {
  const { hook_event_name: event, tool_name: tool, tool_input: input } = payload;
  const fits = (name: string) => matching(matcher, [name]).length > 0;
  if (typeof tool !== "string" || fits(tool)) return payload;
  if (event !== "PreToolUse" || tool !== "Monitor" || !isRecord(input) || !input.command || !fits("Bash"))
    return undefined;
  return {
    ...payload,
    tool_name: "Bash",
    tool_input: { command: input.command, description: input.description },
  };
}

/** Without groups, and with at most two repeats in each branch, a name is tested in microseconds. */
function mayBacktrack({ source }: RegExp): boolean {
  if (source.length > 200 || /[([\\]/.test(source)) return true;
  return source.split("|").some((branch) => branch.split(/[*+?{]/).length > 3);
}
