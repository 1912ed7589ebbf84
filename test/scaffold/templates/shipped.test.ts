import { createRequire } from "node:module";
import Handlebars from "handlebars";
import { expect, test } from "vitest";
import { shippedTemplate } from "../../../src/scaffold/templates/shipped.ts";
import { CATALOG } from "../../../templates/agents/index.ts";

const everyValue = (value) =>
  new Proxy(
    {},
    {
      has: () => true,
      get: (_, name) => value(name),
      getOwnPropertyDescriptor: () => ({ configurable: true }),
    },
  );

test.each(CATALOG)("the build's copy of %s gives what its YAML does", (name) => {
  const built = createRequire(import.meta.url)(`../../../dist/catalog/${name}.cjs`);
  const { prompt, ...content } = shippedTemplate(name);
  expect(JSON.parse(built.content)).toEqual(content);
  for (const values of [everyValue((key) => `<${String(key)} & "more">`), everyValue(() => "")])
    expect(Handlebars.template(built.prompt)(values)).toBe(prompt(values));
});
