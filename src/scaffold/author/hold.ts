// Works out the guards that an agent needs for its tools. The client reads `Bash(git log *)` in `tools` as
// the whole of Bash, so each such pattern becomes an entry in the policy of the guard that can enforce it.
import type { AgentFields } from "../../client/fields.ts";
import { READING_TOOLS } from "../../client/tools.ts";
import { didYouMean } from "../../core/nearest.ts";
import { listOf } from "../../hooks/shared/kit-hook.ts";
import type { Policy } from "../items/item.ts";
import { extendPolicy } from "../merge/policy.ts";
import type { Change, Guards } from "./change.ts";
import { asksFor, DELEGATION, FAMILIES, FILES, has, SHELL } from "./families.ts";
import { holdSqlServers, mcpEntries, SQL_GUARD, sqlGuardHoldsShell } from "./hold-sql.ts";
import { patternsFor, type Rule } from "./patterns.ts";
import { badFlag } from "./text.ts";

/** One `new` or `edit` of an agent, as far as it bears on guards. */
export interface GuardChange extends Pick<Change, "addGuards" | "dropGuards"> {
  before: AgentFields;
  after: AgentFields;
  /** The policy of each guard on the agent, by the hook's name. Changed in place. */
  guards: Guards;
  /** The entries of `--tools` and of `--disallowed-tools`, with their patterns. */
  allowed: Rule[];
  denied: Rule[];
  /** It has guards, is from the catalog or says that it only reads, so a tool that it gains needs a guard. */
  isHeld: boolean;
  /** The other agents of its folder. */
  others: string[];
  /** What to tell the user. Added to in place. */
  notes: string[];
}

/** The client withholds Grep and Glob from an agent that has Bash, so the shell must do their job. */
const STAND_INS: Record<string, string[]> = { Grep: ["grep *", "rg *"], Glob: ["find *"] };

function set({ guards }: GuardChange, hook: string, policy: Policy): void {
  guards[hook] = { ...guards[hook], ...policy };
}

function ban(change: GuardChange, hook: string, key: string, patterns: string[]): void {
  if (patterns.length > 0) change.guards[hook] = extendPolicy(change.guards[hook] ?? {}, { [key]: patterns });
}

function holdShell(change: GuardChange): void {
  const { guards, before, after, allowed, addGuards, notes } = change;
  const hook = "readonly-shell";
  const patterns = patternsFor(allowed, SHELL.tools);
  const allow = listOf(guards[hook] ?? {}, "allow");
  const holds = (name: string) => (name === SQL_GUARD ? sqlGuardHoldsShell(guards) : guards[name]);
  const isGained =
    !has(before, SHELL) && !SHELL.guards.some((name) => holds(name) || addGuards.includes(name));
  if (addGuards.includes(hook) || (isGained && change.isHeld))
    set(change, hook, allow.includes("*") ? { allow: allow.filter((pattern) => pattern !== "*") } : {});
  if (patterns.length > 0 && allowed.some(({ tool, patterns }) => tool === "Bash" && !patterns)) {
    if (!guards[hook]) {
      const hint = "Leave out the bare Bash. For read-only commands and these, add --guard readonly-shell.";
      throw badFlag("--tools gives Bash both whole and with a pattern.", hint);
    }
    set(change, hook, { allow: patterns, readers: true });
  } else if (patterns.length > 0) {
    const searches = after.tools?.includes("Bash")
      ? after.tools.flatMap((tool) => STAND_INS[tool] ?? [])
      : [];
    set(change, hook, { allow: [...new Set([...patterns, ...searches])], readers: false });
    if (searches.length > 0)
      notes.push("An agent with Bash gets no Grep or Glob, so the commands that do their job pass too.");
  }
  const bans = patternsFor(change.denied, SHELL.tools);
  if (bans.length > 0 && !guards[hook]) {
    set(change, hook, { allow: ["*"] });
    // An open shell could otherwise rewrite the policy.
    set(change, "block-destructive", {});
    notes.push(
      "To enforce a ban, the guard also blocks redirects to files and commands that it cannot read.",
    );
  }
  ban(change, hook, "deny", bans);
}

function holdFiles(change: GuardChange): void {
  const { guards, before, after, allowed, notes } = change;
  const hook = "write-scope";
  const [patterns, bans] = [patternsFor(allowed, FILES.tools), patternsFor(change.denied, FILES.tools)];
  const isAsked = change.addGuards.includes(hook) || bans.length > 0;
  const isGained = !asksFor(before, FILES);
  if (patterns.length > 0) set(change, hook, { allow: patterns });
  else if (!asksFor(after, FILES)) {
    // Only `memory` gives it Write and Edit, and with nothing allowed the guard passes just its memory.
    if (!isGained || !guards[hook]) set(change, hook, { allow: [] });
  } else if (
    guards[hook]
      ? isGained && listOf(guards[hook], "allow").length === 0
      : isAsked || (isGained && change.isHeld)
  )
    set(change, hook, { allow: ["**"] });
  ban(change, hook, "deny", bans);
  const whole = allowed.filter(({ tool, patterns }) => FILES.tools.includes(tool) && !patterns);
  if (patterns.length > 0) notes.push(...whole.map(({ tool }) => `${tool} is held to the same paths.`));
  const isShellOpen = has(after, SHELL) && !guards["readonly-shell"] && !sqlGuardHoldsShell(guards);
  if (patterns.length + bans.length > 0 && isShellOpen)
    notes.push("Its shell can write anywhere. --guard readonly-shell closes that.");
}

/** A fork, or a built-in agent with every tool, would run outside its guards. */
function holdDelegation(change: GuardChange): void {
  const { guards, others, notes } = change;
  const hook = "limit-delegation";
  const names = patternsFor(change.allowed, DELEGATION.tools);
  const isNeeded = change.isHeld || Object.keys(guards).length > 0 || change.addGuards.includes(hook);
  if (names.length > 0) {
    set(change, hook, { allow: names });
    for (const name of names.filter((one) => !others.includes(one)))
      notes.push(`It may start ${name}, which is not in this folder.${didYouMean(name, others)}`);
  } else if (isNeeded && !guards[hook] && !change.dropGuards.includes(hook)) {
    set(change, hook, { allow: others });
    notes.push(`It may start ${others.join(", ") || "no agent yet"}. To choose, pass --tools 'Agent(a, b)'.`);
  }
}

function assertConsistent({ after, allowed, denied, addGuards, dropGuards }: GuardChange): void {
  for (const family of FAMILIES) {
    const isOnServers = (hook: string) => hook === SQL_GUARD && mcpEntries(after).length > 0;
    const idle = addGuards.find(
      (hook) => family.guards.includes(hook) && !has(after, family) && !isOnServers(hook),
    );
    if (idle) throw badFlag(`${idle} would have nothing to guard.`, `Add ${family.tools[0]} to --tools.`);
    const [enforcer] = family.guards;
    if (dropGuards.includes(enforcer) && patternsFor([...allowed, ...denied], family.tools).length > 0)
      throw badFlag(
        `Only ${enforcer} can enforce those patterns.`,
        "Leave out --drop-guard, or the patterns.",
      );
  }
}

/** Brings `change.guards` in step with the tools. A guard is loosened only where the change says so. */
export function hold(change: GuardChange): void {
  const { guards, before, after } = change;
  assertConsistent(change);
  const sqlPolicy = guards[SQL_GUARD];
  for (const family of FAMILIES.filter((one) => has(before, one) && !has(after, one)))
    for (const hook of family.guards) delete guards[hook];
  const worksOutPolicy = FAMILIES.map(({ guards: [enforcer] }) => enforcer);
  for (const hook of change.addGuards) if (!worksOutPolicy.includes(hook)) set(change, hook, {});
  if (has(after, SHELL)) holdShell(change);
  holdSqlServers(change, sqlPolicy);
  if (has(after, FILES)) holdFiles(change);
  for (const hook of change.dropGuards) delete guards[hook];
  ban(change, "protect-secrets", "protect", patternsFor(change.denied, READING_TOOLS));
  if (has(after, DELEGATION)) holdDelegation(change);
}
