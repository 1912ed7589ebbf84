import { testRule } from "../rule-tester.ts";
import { agent, agentText, rawAgent } from "../tiny-repo.ts";

testRule("lenient-yaml", {
  valid: [
    agent("", { description: '"Two risks: locks."' }),
    agent("", { description: "See http://example.com" }),
  ],
  invalid: [
    [
      agent("tools: Read # few", { description: 'Say "hi": now\\n' }),
      "`description`",
      { at: "a.md:3", fixed: '"Say \\"hi\\": now\\\\n"\ntools: Read # few' },
    ],
    [
      rawAgent(agentText("", { description: "a: b" }).replaceAll("\n", "\r\n")),
      "unquoted colon",
      { fixed: '"a: b"\r\n' },
    ],
    [agent("tools: *"), "`tools`", { fixed: 'tools: "*"' }],
    [agent("tools:\n\t- Read"), "older clients"],
  ],
});
