import { type Checkout, shown } from "../../core/checkout.ts";
import { firstCovering, firstGranting } from "../../core/globs.ts";
import { below } from "../../core/real-paths.ts";
import { quote } from "../../core/refusal.ts";
import type { Call } from "../runtime/payload.ts";
import { isOtherToolsConfig, OTHER_TOOLS_CONFIG } from "../shared/other-tools.ts";
import { isConfig, isInGitFolder, isOwnMemory } from "../shared/reserved.ts";
import { locate, writtenFile } from "../shared/tool-paths.ts";
import { isClientNote } from "./client-notes.ts";
import type { WriteScopePolicy } from "./policy.ts";

function whyDenied(path: string, policy: WriteScopePolicy, checkout: Checkout): string | undefined {
  const denied = firstCovering(policy.deny, checkout, path);
  return denied && `matches ${quote(denied)} in the policy's deny list`;
}

function whyRefused(path: string, policy: WriteScopePolicy, checkout: Checkout): string | undefined {
  if (checkout.codeCache && below(checkout.codeCache, path) !== undefined)
    return "is the guards' compiled code";
  if (isConfig(checkout, path)) {
    return "is under .claude/, which defines the agents and their guards";
  }
  if (isInGitFolder(checkout, path)) return "belongs to git (.git)";
  return whyDenied(path, policy, checkout);
}

function whyOutOfScope(path: string, policy: WriteScopePolicy, checkout: Checkout): string | undefined {
  if (firstGranting(policy.allow, checkout, path)) return undefined;
  return below(checkout.root, path) === undefined
    ? `is outside this agent's checkout, ${checkout.root}`
    : "is outside this agent's scope";
}

function scopeText({ agent }: Call, { allow, deny }: WriteScopePolicy): string {
  const own = agent ? "your own memory folder" : "your own plans and memory";
  if (allow.length === 0) return own;
  const where = allow.some((glob) => /^(~|\/)\//.test(glob)) ? "" : " in this checkout";
  return `${allow.join(", ")}${where} (but not ${[".claude/", ".git", ...deny].join(", ")}), and ${own}`;
}

export function judgeWrite(call: Call, policy: WriteScopePolicy, checkout: Checkout): string | undefined {
  const file = writtenFile(call);
  if (file === undefined) return undefined;
  const { written, real } = locate(file, checkout);
  for (const path of real) {
    if (isOwnMemory(checkout, call.agent, path)) continue;
    const isWiring = [path, written].some((each) => isOtherToolsConfig(checkout, each, call.agent));
    const why =
      (isWiring ? `defines ${OTHER_TOOLS_CONFIG}` : undefined) ??
      whyRefused(path, policy, checkout) ??
      whyOutOfScope(path, policy, checkout) ??
      (path === written ? undefined : whyRefused(written, policy, checkout));
    if (!why || (isClientNote(call, checkout, path) && !whyDenied(path, policy, checkout))) continue;
    const link = path === written ? "" : ` (which leads to ${quote(shown(checkout, path))})`;
    return `${quote(shown(checkout, written))}${link} ${why}. You may write: ${scopeText(call, policy)}. Report any other change instead of making it.`;
  }
  return undefined;
}

export const loosening = async () => (await import("../shared/call-loosening.ts")).whyCallLoosens;
