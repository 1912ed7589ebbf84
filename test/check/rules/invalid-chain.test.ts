import { testRule } from "../rule-tester.ts";
import { chain } from "../tiny-repo.ts";

testRule("invalid-chain", {
  valid: [
    chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n"),
    chain("\ufeffflow:\r\n  Plan:\r\n    routes:\r\n      Explore: next\r\n  Explore:\r\n"),
  ],
  invalid: [
    [
      chain("flow:\n  Plan:\n    route:\n      Explore: next\n  Explore:\n"),
      "flow.Plan.route is not a known key",
      { at: "a.yaml:3" },
    ],
    [chain("flow:\n  Plan:\n    routes: [Explore]\n"), "a map from the next agent", { at: "a.yaml:3" }],
    [
      chain("flow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n  Plan:\n"),
      "unique",
      { at: "a.yaml:6" },
    ],
    [
      chain("version: 2\nflow:\n  Plan:\n    routes:\n      Explore: next\n  Explore:\n"),
      "upgrade",
      { at: "a.yaml:1" },
    ],
    [chain("flow: {}\n"), "at least one agent", { at: "a.yaml:1" }],
  ],
});
