import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Finding } from "./rule.ts";
import { RULES } from "./rule-list.ts";

const LEVELS = { error: "error", warning: "warning", info: "note" };

function artifact(file: string): object {
  return isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** The findings as a SARIF 2.1.0 log, which code scanning services read. */
export function toSarif(findings: Finding[]): object {
  const rules = RULES.map(({ name, summary, severity }) => ({
    id: name,
    shortDescription: { text: summary },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map(({ rule, severity, file, line, message }) => ({
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: message },
    locations: [{ physicalLocation: { artifactLocation: artifact(file), region: { startLine: line } } }],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "create-agent", rules } }, results }],
  };
}
