import { testRule } from "../rule-tester.ts";
import { chain } from "../tiny-repo.ts";

testRule("chain-endless-loop", {
  valid: [
    chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n"),
    chain(
      "flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n    routes:\n      Plan: again\n      done: enough\n",
    ),
    chain(
      "flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n    routes:\n      Plan: again\n      claude: enough\n",
    ),
  ],
  invalid: [
    [
      chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n    routes:\n      Plan: again\n"),
      "Plan and Explore",
      { at: "a.yaml:5" },
    ],
    [chain("flow:\n  Plan:\n    routes:\n      Plan: again\n"), "no exit", { at: "a.yaml:2" }],
  ],
});
