import { testRule } from "../rule-tester.ts";
import { chain } from "../tiny-repo.ts";

testRule("chain-unreachable-step", {
  valid: [
    chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n"),
    chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n    routes:\n      Plan: again\n"),
  ],
  invalid: [
    [
      chain(
        "flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n  claude:\n    routes:\n      Plan: back\n",
      ),
      "`claude` is unreachable",
      { at: "a.yaml:6" },
    ],
  ],
});
