import { testRule } from "../rule-tester.ts";
import { chain } from "../tiny-repo.ts";

testRule("chain-missing-agent", {
  valid: [
    chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n"),
    chain(
      "flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n    routes:\n      Plan: again\n      done: enough\n      kit:helper: stuck\n",
    ),
  ],
  invalid: [
    [
      chain("flow:\n  Plan:\n    routes:\n      Explor: next\n  Explore:\n"),
      'Did you mean "Explore"?',
      { at: "a.yaml:4" },
    ],
    [chain("flow:\n  ghost:\n"), "`ghost`", { at: "a.yaml:2" }],
  ],
});
