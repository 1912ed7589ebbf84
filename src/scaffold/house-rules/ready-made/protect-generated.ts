import { join, posix } from "node:path";
import { textIfReadable } from "../../../core/read-text.ts";
import type { Context } from "../../items/context.ts";
import { projectFiles, type ReadyMade, writing } from "./ready-made.ts";

// biome-ignore format: a table
const LOCK_FILES = [
  "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "deno.lock",
  "uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "Cargo.lock", "go.sum", "Gemfile.lock", "composer.lock",
  "mix.lock", "pubspec.lock", "Podfile.lock", "Package.resolved", "packages.lock.json", "gradle.lockfile",
  "flake.lock", "Chart.lock", ".terraform.lock.hcl",
];

/** A comment line that opens with one of the usual marks. A string that only holds one does not count. */
const MARK = String.raw`(?i)^[ \t]*(//|#|/?\*|--|<!--|;|""")[ \t*/!<-]*(@generated\b|(this (file|code) (is|was|has been) )?(auto-?|automatically )generated\b|(code |this (file|code) (is|was|has been) )?generated\b.*\bdo not (edit|modify)|do not (edit|modify)\b.*\bgenerated\b)`;

/** What .gitattributes marks for GitHub as generated. */
function declaredGlobs({ target }: Context): string[] {
  const text = target.scope === "project" ? textIfReadable(join(target.projectDir, ".gitattributes")) : "";
  const rows = (text ?? "").matchAll(
    /^\uFEFF?[ \t]*([^\s#!"]\S*)[ \t](?:.*[ \t])?linguist-generated(?:=true)?(?!\S)/gm,
  );
  return [...rows].flatMap(([, glob = ""]) => (glob.includes("(") ? [] : glob));
}

export const protectGenerated: ReadyMade = {
  summary: "lock files and files marked as generated are not edited by hand",
  suits(context) {
    const lock = projectFiles(context).find((file) => LOCK_FILES.includes(posix.basename(file)));
    return lock && `${lock} is not for editing by hand`;
  },
  fit: (context) => ({
    message: "A tool makes this file. Change its source, then run the generator or the package manager.",
    match: [
      { path: [...LOCK_FILES, ...declaredGlobs(context)], byHand: true },
      { header: MARK, byHand: true },
    ],
    examples: {
      stops: ["sed -i s/1.0/2.0/ package-lock.json", writing("Cargo.lock")],
      passes: ["npm install --package-lock-only", "cat package-lock.json"],
    },
  }),
};
