import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Agent } from "../client/agent.ts";
import { callersOf, guardsOf, hooksOf } from "../client/guards.ts";
import type { WiredHook } from "../client/hook-config.ts";
import { isHookOn, type Setup } from "../client/load.ts";
import { wiringOf } from "../client/wiring.ts";
import { rememberedByText } from "../core/remembered.ts";
import type { RuleFile } from "../hooks/house-rules/read.ts";
import { RULES_FOLDER, RULES_HOOK } from "../hooks/shared/rules-folder.ts";

/** A rule file, and what stands between it and holding its callers. */
export interface HouseRule extends RuleFile {
  /** For its fault. */
  line: number;
  /** The agents that it names and that do not exist. */
  unknownAgents: string[];
  /** The callers for which no hook judges it; undefined is the session. */
  unwired: (string | undefined)[];
}

function isWired(setup: Setup, agent: Agent | undefined): boolean {
  const isJudge = ({ handler }: WiredHook) =>
    wiringOf(handler)?.hook === RULES_HOOK ||
    (handler.type === "command" && handler.command.includes(`${RULES_HOOK}.cjs`));
  const hooks = agent
    ? hooksOf(setup, agent)
    : setup.hooks.filter((hook) => isHookOn(setup, hook) && !callersOf(hook));
  return ["Bash", "Write", "Edit"].every((tool) => guardsOf(hooks.filter(isJudge), tool).length > 0);
}

export async function loadHouseRules(setup: Setup, claudeDir: string): Promise<HouseRule[]> {
  const hooks = join(claudeDir, "hooks");
  if (!existsSync(join(hooks, RULES_FOLDER))) return [];
  const { readRules } = await import("../hooks/house-rules/read.ts");
  const { locateFault } = await import("../hooks/house-rules/locate.ts");
  const agentNamed = (name: string) => setup.agents.findLast((agent) => agent.name === name);
  // No agent has an empty name, so that stands for the session.
  const isWiredFor = rememberedByText((name) => isWired(setup, agentNamed(name)));
  return readRules(hooks).map((each) => {
    const { line = 1, message } = each.fault ? locateFault(each.text, each.fault) : {};
    const unknownAgents = each.agents?.filter((name) => !agentNamed(name)) ?? [];
    const callers = each.agents?.filter(agentNamed) ?? [undefined];
    return {
      ...each,
      name: each.fault ? basename(each.file).replace(/\.json$/i, "") : each.name,
      fault: each.fault && { ...each.fault, message: message ?? each.fault.message },
      line,
      unknownAgents,
      unwired: callers.filter((name) => !isWiredFor(name ?? "")),
    };
  });
}
