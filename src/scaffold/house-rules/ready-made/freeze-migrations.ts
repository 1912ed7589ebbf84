import { posix } from "node:path";
import { runGit } from "../../../core/ask-git.ts";
import { isCovered } from "../../../hooks/shared/sample-paths.ts";
import { escapePattern } from "../../../programs/paths/wildcards.ts";
import type { Context } from "../../items/context.ts";
import { projectFiles, type ReadyMade, writing } from "./ready-made.ts";

/** Each finds the folder, in the path of a migration of some framework. */
const LAYOUTS = [
  /^((?:.*\/)?(?:alembic|migrations)\/versions)\/[^/]+\.py$/,
  /^((?:.*\/)?[\w-]*(?:migrations?|migrate|drizzle|db\/changelog))\/(?:.+\/)?(?:(?:[mv]|version)?_?\d[^/]*|[^/]+\.sql)$/i,
  /^((?:.*\/)?migrations)\/\d[^/]*\/[^/]+$/i,
];
const USUAL_FOLDERS = [
  "**/migrations/**",
  "**/db/migrate/**",
  "**/db/migration/**",
  "**/alembic/versions/**",
];
const DJANGO = "**/migrations/[0-9][0-9][0-9][0-9]_*.py";
/** What lies among migrations and is meant to change. */
// biome-ignore format: a table
const LIVING = [
  "*.md", "__init__.py", "env.py", "index.{js,ts}", "{mod,lib,main}.rs", "_journal.json", "atlas.sum",
  "migration_lock.toml", "*ModelSnapshot.cs", "*changelog-master.*", "R__*.sql", ".gitkeep", ".keep",
];

function migrations(context: Context): { file: string; folder: string }[] {
  return projectFiles(context).flatMap((file) => {
    const folder = LAYOUTS.map((layout) => layout.exec(file)?.[1]).find(Boolean);
    return folder && !isCovered(LIVING, file) ? { file, folder } : [];
  });
}

export const freezeMigrations: ReadyMade = {
  summary: "committed migrations cannot change; new ones can be made",
  suits: (context) => migrations(context)[0] && `there are migrations in ${migrations(context)[0]?.folder}`,
  fit(context) {
    const found = migrations(context);
    const folders = [...new Set(found.map(({ folder }) => `${escapePattern(folder)}/**`))];
    // Each new Django app brings a folder of its own.
    if (found.some(({ file }) => isCovered([DJANGO], file))) folders.push(DJANGO);
    const [first] = found;
    const isCommitted =
      first && runGit(context.target.projectDir, ["cat-file", "-t", `HEAD:./${first.file}`]).status === 0;
    return {
      message: "A committed migration may already have run somewhere. Write a new one instead.",
      match: [{ path: folders.length > 0 ? folders : USUAL_FOLDERS, committed: true, except: LIVING }],
      examples: {
        stops: isCommitted ? [writing(first.file)] : [],
        passes: [
          writing(`${first?.folder ?? "migrations"}/9999_example${posix.extname(first?.file ?? "a.sql")}`),
        ],
      },
    };
  },
};
