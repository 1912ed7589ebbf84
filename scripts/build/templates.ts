import type { Plugin } from "esbuild";
import Handlebars from "handlebars";
import { fs, path } from "zx";
import { parseTemplate } from "../../src/scaffold/templates/read.ts";
import { PROMPT_OPTIONS } from "../../src/scaffold/templates/template.ts";
import { CATALOG } from "../../templates/agents/index.ts";

const SHIPPED = `
import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
export function shippedTemplate(name) {
  const file = \`./catalog/\${name}.cjs\`;
  const { content, prompt } = require(file);
  return { ...JSON.parse(content), prompt: Handlebars.template(prompt) };
}`;

/** Parsing and compiling a template takes longer than the rest of its agent, so ours are done here. */
export const compiledTemplates: Plugin = {
  name: "compiled-templates",
  setup(bundler) {
    bundler.onLoad({ filter: /scaffold.templates.shipped\.ts$/ }, async (module) => {
      for (const name of CATALOG) {
        const { prompt, ...content } = parseTemplate(`templates/agents/${name}.yaml`);
        const code = [
          `exports.content = ${JSON.stringify(JSON.stringify(content))};`,
          `exports.prompt = ${Handlebars.precompile(prompt, { ...PROMPT_OPTIONS })};`,
        ];
        await fs.outputFile(`dist/catalog/${name}.cjs`, code.join("\n"));
      }
      return { contents: SHIPPED, resolveDir: path.dirname(module.path) };
    });
  },
};
