import { testRule } from "../rule-tester.ts";
import { agent, settings, withFiles } from "../tiny-repo.ts";

testRule("unknown-model", {
  valid: [
    ...[
      "inherit",
      "Sonnet",
      "sonnet[1m]",
      "opusplan",
      "claude-opus-4-1",
      "claude-3-5-haiku-20241022",
      "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    ].map((model) => agent(`model: ${model}`)),
    withFiles(agent("model: gpt-4o"), settings({ env: { ANTHROPIC_BASE_URL: "http://gateway" } }).files),
    settings({ model: "default" }),
  ],
  invalid: [
    [agent("model: anthropic/claude-sonnet-4"), "anthropic/", { severity: "warning" }],

    [agent("model: gemini-2.5-pro"), "`gemini-2.5-pro`", { at: "a.md:4" }],
    [settings({ model: "o3" }), "another vendor's", { at: "settings.json:2" }],
    [agent("model: sonet"), "`sonnet`", { severity: "warning" }],
    [agent("model: claude-sonnet-4.5"), "`claude-sonnet-4.5`", { severity: "warning" }],
    [agent("model: default"), "`default`", { severity: "warning" }],
  ],
});
