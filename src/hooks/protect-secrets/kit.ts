import { READING_TOOLS, SHELL_TOOLS, WRITE_TOOLS } from "../../client/tools.ts";
import { blocks, fileCase, GUARD, inPowerShell, type KitHook, listOf, passes } from "../shared/kit-hook.ts";
import { isCovered } from "../shared/sample-paths.ts";
import { SECRETS_POLICY } from "./policy.ts";

const REASON = "protect-secrets:";

export const protectSecrets: KitHook = {
  ...GUARD,
  matcher: [...READING_TOOLS, ...WRITE_TOOLS, ...SHELL_TOOLS].join("|"),
  summary: "keeps tools off .env, keys and credential files",
  fields: SECRETS_POLICY,
  judge: () => import("./judge.ts").then(({ judgeSecrets }) => ({ decide: judgeSecrets })),
  policy: () => ({ protect: [], allow: [] }),
  cases(policy) {
    const protect = listOf(policy, "protect");
    const isEnvAllowed = listOf(policy, "allow").some((glob) => /(^|\/)(\.env|\*+)\*?$/.test(glob));
    const envCases = [
      fileCase("Read", ".env", "block", REASON),
      ...blocks("protect-secrets", {}, "", ["cat .env"]),
      ...inPowerShell(blocks("protect-secrets", {}, "", ["Get-Content .env"])),
    ];
    return [
      ...(isCovered(protect, ".env.example") ? [] : [fileCase("Read", ".env.example", "pass")]),
      ...(isCovered(protect, "README.md") ? [] : [passes("cat README.md")]),
      ...(isEnvAllowed ? [] : envCases),
      fileCase("Read", "deploy/id_rsa", "block", REASON),
    ];
  },
};
