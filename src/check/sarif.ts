import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { packageFile, packageVersion } from "../core/package-file.ts";
import type { Finding } from "./rule.ts";
import { RULES } from "./rule-list.ts";

const LEVELS = { error: "error", warning: "warning", info: "note" };

function artifact(file: string): object {
  return isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** Each rule's entry in the manual, by its name. Its links lead nowhere outside the manual, so they go. */
function ruleHelp(): Map<string, string> {
  const manual = readFileSync(packageFile("docs/rules.md"), "utf8").replace(/\[([^\]]+)\]\([^)]+\)/g, "$1");
  return new Map(
    manual.split(/^#{2,3} /m).map((entry) => {
      const [name = "", ...lines] = entry.split(/\r?\n/);
      return [
        name,
        lines
          .join("\n")
          .trim()
          .replace(/^\*\*\w+\.\*\* /, ""),
      ];
    }),
  );
}

/** The findings as a SARIF 2.1.0 log, which code scanning services read. */
export function toSarif(findings: Finding[]): object {
  const help = ruleHelp();
  const version = packageVersion();
  const rules = RULES.map(({ name, summary, severity }) => ({
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: help.get(name) ?? summary, markdown: help.get(name) ?? summary },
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
    runs: [{ tool: { driver: { name: "create-agent", version, semanticVersion: version, rules } }, results }],
  };
}
