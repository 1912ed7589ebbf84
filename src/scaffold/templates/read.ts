import Handlebars from "handlebars";
import { readExactText } from "../../core/exact-text.ts";
import { parseYamlFile } from "../../core/yaml-file.ts";
import { invalidTemplate, PROMPT_OPTIONS, TEMPLATE_FILE, type TemplateContent } from "./template.ts";

export function parseTemplate(file: string) {
  const result = parseYamlFile(readExactText(file) ?? "", TEMPLATE_FILE);
  if ("fault" in result) throw invalidTemplate(file, `line ${result.fault.line}: ${result.fault.message}.`);
  return result.value;
}

export function readTemplate(file: string): TemplateContent {
  const content = parseTemplate(file);
  return { ...content, prompt: Handlebars.compile(content.prompt, PROMPT_OPTIONS) };
}
