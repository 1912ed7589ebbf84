import { type LineOf, lineAt } from "../../core/fault.ts";
import { groupBy } from "../../core/group-by.ts";
import { gitRoot } from "../../core/paths.ts";
import { secretsIn } from "../../core/secrets/data.ts";
import { isLiteral } from "../../core/secrets/names.ts";
import { findTokens } from "../../core/secrets/text.ts";
import { readRepoFile } from "../../inspect/read-file.ts";
import type { Repo } from "../../inspect/repo.ts";
import { mcpFilesOf } from "../mcp-file.ts";
import type { Problem, Rule } from "../rule.ts";

/** The keys whose values are given to programs. Elsewhere, `token: x` is as likely to be prose. */
const GIVEN_TO_PROGRAMS = ["mcpServers", "hooks", "env"];
/** The password of a database on each developer's own machine is meant to be shared. */
const LOCAL_HOSTS = ["localhost:", "localhost/", "127.0.0.1"];
/** Shorter ones are a manual's examples. */
const MIN_TOKEN_LENGTH = 20;

function problem(path: string, line: number, what: string): Problem {
  return {
    path,
    line,
    message: `This line holds ${what}, which everyone who can read the repo gets.`,
    fix: "Take it from the environment, as in `${NAME}`. If it was ever committed, replace the secret.",
  };
}

function* secretsOf(repo: Repo): Iterable<Problem> {
  const documents: { file: string; data: Record<string, unknown>; lineOf: LineOf }[] = [
    ...mcpFilesOf(repo),
    ...repo.settings.filter(({ source }) => source !== "local"),
    ...[...repo.agents, ...repo.skills]
      .filter(({ frontmatter }) => GIVEN_TO_PROGRAMS.some((key) => key in frontmatter.data))
      .map(({ file, frontmatter }) => ({ file, ...frontmatter })),
  ];
  const reported = new Set<string>();
  for (const { file, data, lineOf } of documents) {
    for (const key of GIVEN_TO_PROGRAMS.filter((each) => each in data)) {
      // A hook's command is code, in which a name such as `token=` proves little.
      for (const { path, what, isCertain, text } of secretsIn(data[key])) {
        if (key === "hooks" && !isCertain) continue;
        reported.add(text);
        const value = path.reduce((parent, step) => (parent as Record<string, unknown>)[step], data[key]);
        const isLocal = LOCAL_HOSTS.some((host) => `${value}`.includes(`:${text}@${host}`));
        yield { ...problem(file, lineOf([key, ...path]), what), severity: isLocal ? "info" : "warning" };
      }
    }
  }
  const unparsed = mcpFilesOf(repo).filter(({ data }) => !("mcpServers" in data));
  for (const { file } of [...repo.skills, ...unparsed]) {
    const { text } = readRepoFile(file, repo.projectDir);
    for (const { start, end, what } of findTokens(text).slice(0, 20)) {
      const token = text.slice(start, end);
      if (token.length >= MIN_TOKEN_LENGTH && isLiteral(token) && !reported.has(token))
        yield problem(file, lineAt(text, start), what);
    }
  }
}

export const literalSecret: Rule = {
  name: "literal-secret",
  severity: "warning",
  summary: "A token or password written out in a file that is shared.",
  async repo(repo) {
    const found = repo.scope === "project" ? [...secretsOf(repo)] : [];
    if (found.length === 0) return [];
    const { isLeftOut } = await import("../../inspect/git-ignore.ts");
    const root = gitRoot(repo.projectDir) ?? repo.projectDir;
    return [...groupBy(found, ({ path }) => path)].flatMap(([path, own]) =>
      isLeftOut(root, path) ? [] : own,
    );
  },
};
