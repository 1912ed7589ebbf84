import type { Rule } from "./rule.ts";
import { agentBom } from "./rules/agent-bom.ts";
import { agentDescription } from "./rules/agent-description.ts";
import { agentName } from "./rules/agent-name.ts";
import { agentUnreadable } from "./rules/agent-unreadable.ts";
import { chainEndlessLoop } from "./rules/chain-endless-loop.ts";
import { chainMissingAgent } from "./rules/chain-missing-agent.ts";
import { chainUnreachableStep } from "./rules/chain-unreachable-step.ts";
import { descriptionCut } from "./rules/description-cut.ts";
import { descriptionsTooLong } from "./rules/descriptions-too-long.ts";
import { disallowedTools } from "./rules/disallowed-tools.ts";
import { duplicateAgentName } from "./rules/duplicate-agent-name.ts";
import { duplicateHook } from "./rules/duplicate-hook.ts";
import { duplicateKey } from "./rules/duplicate-key.ts";
import { frontmatterCut } from "./rules/frontmatter-cut.ts";
import { frontmatterMissing } from "./rules/frontmatter-missing.ts";
import { guardBypass } from "./rules/guard-bypass.ts";
import { hooksDisabled } from "./rules/hooks-disabled.ts";
import { houseRuleUnwired } from "./rules/house-rule-unwired.ts";
import { ignoredInPlugin } from "./rules/ignored-in-plugin.ts";
import { invalidChain } from "./rules/invalid-chain.ts";
import { invalidDock } from "./rules/invalid-dock.ts";
import { invalidFieldValue } from "./rules/invalid-field-value.ts";
import { invalidHouseRule } from "./rules/invalid-house-rule.ts";
import { invalidMcpConfig } from "./rules/invalid-mcp-config.ts";
import { invalidPermissionRule } from "./rules/invalid-permission-rule.ts";
import { invalidPolicy } from "./rules/invalid-policy.ts";
import { invalidSettings } from "./rules/invalid-settings.ts";
import { invalidYaml } from "./rules/invalid-yaml.ts";
import { kitCodeDiffers } from "./rules/kit-code-differs.ts";
import { lenientYaml } from "./rules/lenient-yaml.ts";
import { linkLoop } from "./rules/link-loop.ts";
import { literalSecret } from "./rules/literal-secret.ts";
import { malformedHook } from "./rules/malformed-hook.ts";
import { misplacedFile } from "./rules/misplaced-file.ts";
import { pluginAgent } from "./rules/plugin-agent.ts";
import { preloadedSkill } from "./rules/preloaded-skill.ts";
import { readOnlyCanWrite } from "./rules/read-only-can-write.ts";
import { scriptIgnored } from "./rules/script-ignored.ts";
import { scriptNotWired } from "./rules/script-not-wired.ts";
import { skillFrontmatter } from "./rules/skill-frontmatter.ts";
import { skillNotLoaded } from "./rules/skill-not-loaded.ts";
import { startCheck } from "./rules/start-check.ts";
import { toolsKeyIgnored } from "./rules/tools-key-ignored.ts";
import { toolsPattern } from "./rules/tools-pattern.ts";
import { unguardedAgent } from "./rules/unguarded-agent.ts";
import { unknownAgent } from "./rules/unknown-agent.ts";
import { unknownField } from "./rules/unknown-field.ts";
import { unknownHookEvent } from "./rules/unknown-hook-event.ts";
import { unknownModel } from "./rules/unknown-model.ts";
import { unknownTool } from "./rules/unknown-tool.ts";

/** The rules that look at agents, or at the repo as a whole. */
export const FILE_RULES: Rule[] = [
  agentUnreadable,
  linkLoop,
  misplacedFile,
  frontmatterMissing,
  frontmatterCut,
  invalidYaml,
  lenientYaml,
  agentBom,
  agentName,
  agentDescription,
  descriptionCut,
  descriptionsTooLong,
  duplicateAgentName,
  duplicateKey,
  unknownField,
  invalidFieldValue,
  unknownModel,
  toolsKeyIgnored,
  toolsPattern,
  unknownTool,
  disallowedTools,
  readOnlyCanWrite,
  guardBypass,
  preloadedSkill,
  unknownAgent,
  ignoredInPlugin,
  pluginAgent,
  skillNotLoaded,
  skillFrontmatter,
  invalidMcpConfig,
  literalSecret,
  invalidSettings,
  invalidPermissionRule,
  malformedHook,
  unknownHookEvent,
  hooksDisabled,
  unguardedAgent,
  startCheck,
  duplicateHook,
  scriptIgnored,
  scriptNotWired,
  invalidPolicy,
  invalidHouseRule,
  houseRuleUnwired,
  kitCodeDiffers,
  invalidDock,
  invalidChain,
  chainMissingAgent,
  chainUnreachableStep,
  chainEndlessLoop,
];
