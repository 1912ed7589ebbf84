import { packageFile } from "../../core/package-file.ts";
import { readTemplate } from "./read.ts";
import type { TemplateContent } from "./template.ts";

/** For the CLI, scripts/build/templates.ts does this work ahead, and replaces this file. */
export function shippedTemplate(name: string): TemplateContent {
  return readTemplate(packageFile(`templates/agents/${name}.yaml`));
}
