import { chainsOf } from "../chains.ts";
import type { Rule } from "../rule.ts";

export const invalidChain: Rule = {
  name: "invalid-chain",
  severity: "error",
  summary: "A chain's file is malformed.",
  async repo(repo) {
    const fix = "Correct it, then run `create-agent update`.";
    return (await chainsOf(repo)).flatMap(([path, chain]) =>
      "fault" in chain
        ? [
            {
              path,
              line: chain.fault.line,
              message: `The chain cannot be used: ${chain.fault.message}.`,
              fix,
            },
          ]
        : [],
    );
  },
};
