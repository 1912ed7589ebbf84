import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, withFiles } from "../tiny-repo.ts";

const guarded = (policy, name = "write-scope") =>
  withFiles(hook(`node ${HOOKS}/${name}.cjs`), {
    [`.claude/hooks/${name}.cjs`]: "// @generated\n",
    [`.claude/hooks/${name}.policy.json`]: policy,
  });

testRule("invalid-policy", {
  valid: [
    guarded('\uFEFF{"version": 1,\r\n"default": {"allow": ["docs/**"]}}'),
    guarded("{", "someone-elses"),
  ],
  invalid: [
    [
      guarded('{\n"default": {"allow": []},\n}'),
      "write-scope hook cannot use its policy",
      { at: "write-scope.policy.json:2" },
    ],
    [guarded('{"default": {\n"alow": []}}'), "alow", { at: "write-scope.policy.json:2" }],
    [
      guarded('{"agents": {"a": {\n"readers": "no"}}}', "readonly-shell"),
      "readers",
      { at: "readonly-shell.policy.json:2" },
    ],
    [guarded('{"version": 2}'), "version"],
  ],
});
