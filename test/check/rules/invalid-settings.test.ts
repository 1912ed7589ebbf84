import { testRule } from "../rule-tester.ts";
import { plugin, SETTINGS, settings } from "../tiny-repo.ts";

testRule("invalid-settings", {
  valid: [settings('\uFEFF{"model": "opus", "somethingNew": 1}')],
  invalid: [
    [
      settings('{\n  "env": { "A": ",}", },\n}'),
      "trailing comma",
      { at: "settings.json:2", fixed: '{\n  "env": { "A": ",}" }\n}' },
    ],
    [settings('{\n  // why\n  "model": "opus"\n}'), "a comment", { at: "settings.json:2" }],
    [settings({ permissions: { allow: "Bash" } }), "permissions.allow", { at: "settings.json:3" }],
    [{ files: { ".claude/settings.local.json": "{" } }, "drops the whole file"],
    [{ files: {}, links: { [SETTINGS]: "settings.json" } }, "ELOOP"],
    [plugin({ "hooks/hooks.json": "{]" }), "not valid JSON"],
    [plugin({}, { agents: "./agents" }), "does not load the plugin"],
  ],
});
