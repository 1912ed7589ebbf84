import type { Folder } from "./folder.ts";

const SIGNS = {
  postgres: /postgres|postgis|psycopg|asyncpg|\bpgx\b|lib\/pq\b|["']pg["']/i,
  mysql: /mysql|mariadb/i,
  sqlite: /sqlite|libsql/i,
};

export type Database = keyof typeof SIGNS;
export const DATABASES = Object.keys(SIGNS) as Database[];

/** The engines that the folder's drivers, containers or schema name. It never opens a real `.env`. */
export function databasesIn(folder: Folder, manifests: string[]): Database[] {
  const settings = folder.matching(
    /^((docker-)?compose.*\.ya?ml|\.env\.(example|sample)|database\.yml|schema\.prisma)$/,
  );
  const evidence = [...manifests, folder.read(...settings), ...folder.matching(/\.sqlite3?$/)].join("\n");
  return DATABASES.filter((engine) => SIGNS[engine].test(evidence));
}
