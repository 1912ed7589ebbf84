import { join } from "node:path";
import { readJsonDocument } from "../client/json-file.ts";
import { remembered } from "../core/remembered.ts";
import type { Repo } from "../inspect/repo.ts";

/** The `.mcp.json` of the project and of each plugin in it, read once for all the rules. */
export const mcpFilesOf = remembered(({ projectDir, scope, setup }: Repo) => {
  const plugins = setup.plugins.map(({ root }) => root);
  return [...new Set(scope === "project" ? [projectDir, ...plugins] : [])].flatMap((folder) => {
    const file = join(folder, ".mcp.json");
    const document = readJsonDocument(file);
    return document.fault?.code === "missing"
      ? []
      : { file, isPlugin: plugins.includes(folder), ...document };
  });
});
