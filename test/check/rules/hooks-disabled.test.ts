import { testRule } from "../rule-tester.ts";
import { hook, settings, withFiles } from "../tiny-repo.ts";

testRule("hooks-disabled", {
  valid: [settings({ disableAllHooks: true })],
  invalid: [
    [
      withFiles(hook("true"), { ".claude/settings.local.json": '{"disableAllHooks": true}' }),
      "no hook runs",
      { at: "settings.local.json:1" },
    ],
  ],
});
