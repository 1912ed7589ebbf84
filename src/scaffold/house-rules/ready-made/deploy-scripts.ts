// A rule does not look inside a script, so the scripts that deploy are named in it.
import { join, posix } from "node:path";
import { readJsonDocument } from "../../../client/json-file.ts";
import { isRecord } from "../../../core/record.ts";
import type { Context } from "../../items/context.ts";
import { projectFiles } from "./ready-made.ts";

const MANAGERS = ["npm run", "pnpm run", "yarn run", "bun run"];
/** Those that start a workspace's scripts, by the file that shows them. */
const WORKSPACE_RUNNERS = {
  "turbo.json": ["turbo run", "turbo"],
  "nx.json": ["nx"],
  "lerna.json": ["lerna run"],
};
const STARTS_SCRIPTS = /^(npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all)$/;

function scriptsOf(context: Context): { name: string; words: string[] }[] {
  return projectFiles(context)
    .filter((file) => posix.basename(file) === "package.json")
    .flatMap((file) => {
      const { scripts } = readJsonDocument(join(context.target.projectDir, file)).data;
      return Object.entries(isRecord(scripts) ? scripts : {});
    })
    .map(([name, text]) => ({ name, words: String(text).split(/[\s;&|"']+/) }))
    .filter(({ name, words }) => /^[\w:.-]+$/.test(name) && !words.includes("--dry-run"));
}

/** The commands that start a script of any package.json which deploys, itself or through another. */
export function deployScripts(context: Context, deploys: (words: string[]) => boolean): string[] {
  const scripts = scriptsOf(context);
  const names = new Set(
    scripts.filter(({ name, words }) => /^deploy($|:)/.test(name) || deploys(words)).map(({ name }) => name),
  );
  const starters = scripts.filter(({ words }) => words.some((word) => STARTS_SCRIPTS.test(word)));
  // In `npm run db -- deploy` and `prisma migrate deploy`, the word is no script's name.
  const starts = (words: string[], name: string) =>
    words.some((word, at) => word === name && !/^(--|migrate)$/.test(words[at - 1] ?? ""));
  for (const name of names) for (const each of starters) if (starts(each.words, name)) names.add(each.name);
  const files = projectFiles(context);
  const runners = Object.entries(WORKSPACE_RUNNERS).flatMap(([file, words]) =>
    files.includes(file) ? words : [],
  );
  return [...names].flatMap((name) => [...MANAGERS, ...runners].map((runner) => `${runner} ${name}`));
}
