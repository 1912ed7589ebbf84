import { having, oneOf, REST } from "../forms.ts";
import type { Danger } from "./danger.ts";

/** With one of these set to `test`, the rows that name these programs wipe only the test database. */
export const TEST_ENVIRONMENT = {
  variables: ["RAILS_ENV", "MIX_ENV"],
  programs: ["rails", "mix", "make", "npm"],
};

/** Commands that empty or drop a database without any SQL on the line. */
export function databaseWipes(): Danger[] {
  // A bare `test` is one more task, as in `rails db:reset test`.
  const forTests = having(
    oneOf(/^((RAILS|APP)_ENV|--env)=test(ing)?$/, [oneOf("--env", "--environment", "-e"), /^test(ing)?$/]),
  );
  const wipes = "(reset|drop|wipe|nuke|fresh|purge|destroy)";
  const wipingScript = new RegExp(
    // A workspace may come first, as in `api:db:reset`; a script of the tests may not.
    `^((?!test|e2e)[\\w@/-]+[:#])?((db|database|prisma|migrate)[:_-]${wipes}|${wipes}[:_-](db|database))$`,
  );
  const deleteMethod = oneOf("-XDELETE", [oneOf("-X", "--request"), "DELETE"]);
  const wholeIndex = /:9200\/(_all|[^_/][^/]*)\/?$/;
  // biome-ignore format: a table
  return [
    [["prisma"], oneOf(having("migrate", "reset"), having("push", /^--(force-reset|accept-data-loss)/))],
    [["drizzle-kit"], having(/^push/, "--force")],
    [["sequelize", "sequelize-cli"], having(/^db:(drop|(migrate|seed):undo:all)$/), forTests],
    [["typeorm", "typeorm-ts-node-commonjs", "typeorm-ts-node-esm", "mikro-orm"], having(/^(schema:(drop|fresh)|migration:fresh)$/), having(/^--dump/)],
    [["knex"], having("migrate:rollback", "--all"), forTests],
    [["ace", "artisan"], having(/^(migrat(e|ion):(fresh|refresh|reset)|db:(wipe|truncate))$/), forTests],
    [["console"], having(/^(doctrine|d):((database|schema|d|s):(drop|d)|fixtures:load)$/), having(/^--(append|dump-sql|env=test)$/)],
    [["rails", "rake"], having(/^db:(drop|reset|purge|truncate_all|migrate:reset|(schema|structure):load|seed:replant)(:\w+)?$/), forTests],
    [["mix"], oneOf(having(/^(ecto|ash|ash_postgres)\.(drop|reset|tear_down)\b/), having("ecto.rollback", "--all"))],
    [["manage.py", "django-admin", "django"], oneOf(having(/^(flush|reset_db|reset_schema)$/), having("migrate", "zero"))],
    [["alembic", "flask"], having("downgrade", "base"), having(/^--sql$/)],
    [["dotnet", "dotnet-ef"], having("database", oneOf("drop", ["update", "0"]))],
    [["flyway"], having("clean")],
    [["liquibase"], having(/^drop-?all$/i)],
    [["mvn", "mvnw", "gradle", "gradlew"], having(/(^|:)(flyway:?clean|(liquibase:?)?dropAll)$/i)],
    [["diesel", "sqlx", "cargo", "supabase", "wp", "dbmate", "turso"], having([/^(database|db)$/, /^(reset|drop|destroy|clean)$/])],
    [["dbmate", "migrate"], having("drop")],
    [["migrate"], having("down", /^--?all$/)],
    [["goose"], having("reset")],
    [["sea-orm-cli"], having("migrate", /^(fresh|refresh|reset)$/)],
    [["atlas"], having("schema", "clean")],
    [["drush"], having(/^sql[:-]drop$/)],
    [["npm", "pnpm", "yarn", "bun", "composer", "mise", "turbo", "nx", "lerna", "moon", "melos", "poe", "invoke", "mage"], having(wipingScript)],
    [["make", "just", "task"], having(wipingScript), ["-n", REST]],
    [["dropdb", "pg_dropcluster", "pg_resetwal"], REST, having(oneOf("-V", "--version", "-?"))],
    [["pg_restore"], having(/^(--clean|-[aCeOsvx1]*c[aCeOsvx1]*d?)$/), having(/^(-l|--list|-f|--file)$/)],
    [["mysqladmin", "mariadb-admin", "mariadbadmin"], having("drop")],
    [["redis-cli", "valkey-cli", "keydb-cli"], having(/^\s*flush(all|db)\b/i)],
    [["mongosh", "mongo"], having(/\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)/)],
    [["mongorestore"], having("--drop")],
    [["etcdctl"], having("del", /^--(prefix|from-key)/)],
    [["kafka-topics", "kafka-topics.sh"], having("--delete")],
    [["rabbitmqctl"], having(/^(force_)?reset$|^(delete|purge)_(queue|vhost)$/)],
    [["influx"], having("delete")],
    [
      ["cqlsh", "clickhouse-client", "sqlcmd", "invoke-sqlcmd", "bq", "wrangler", "turso", "supabase", "trino", "beeline", "spark-sql", "snow", "wp", "drush", "cypher-shell"],
      having(/(^|[;=])\s*((drop\s+(keyspace|database|schema|table)|truncate)\s|delete\s+from\s+\S+\s*(;|$))/i),
    ],
    [["cypher-shell"], having(/match\s*\(\w+\)\s*detach\s+delete/i)],
    // Elasticsearch and OpenSearch, by their port: a whole index, not a document in it.
    [["curl"], oneOf(having(deleteMethod, wholeIndex), having(wholeIndex, deleteMethod))],
    [["rails"], having(/^r(unner)?$/, /\b[A-Z]\w*(\.all|\.unscoped)?\.(delete|destroy)_all\b/), forTests],
    [["manage.py", "django-admin", "django"], having(/^shell/, /\.objects\.all\(\)\.delete\(/)],
    [["artisan"], having("tinker", /::truncate\(|::query\(\)->delete\(/), forTests],
  ];
}
