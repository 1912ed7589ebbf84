import type { SimpleCommand } from "../../shell/types.ts";
import { literal, solePart } from "../../shell/word.ts";
import type { CommandLine } from "../command-line.ts";
import { DELETES_REMOTE } from "../destroying.ts";
import { argumentsFit, having, maybe, oneOf, REST } from "../forms.ts";
import { bareName, programOf } from "../registry.ts";
import { isAmongDangers } from "./danger.ts";
import { databaseWipes, TEST_ENVIRONMENT } from "./databases.ts";
import { cloudDeletions, volumeDeletions } from "./infrastructure.ts";
import { inputOf } from "./likely-text.ts";

/** These clients take their commands from their input too. */
const TAKES_SCRIPT = /^((redis|valkey|keydb)-cli|mongo(sh)?|cqlsh|clickhouse-client|sqlcmd|cypher-shell|bq)$/;

function dangerTables() {
  const databases = databaseWipes();
  const evenForTests = databases.filter(
    ([names]) => !TEST_ENVIRONMENT.programs.some((name) => names.includes(name)),
  );
  return { databases, evenForTests, volumes: volumeDeletions(), cloud: cloudDeletions() };
}

let tables: ReturnType<typeof dangerTables> | undefined;

/** With the commands that it takes from its input among its arguments. */
function withInput(command: SimpleCommand): SimpleCommand {
  if (!TAKES_SCRIPT.test(bareName(command))) return command;
  const lines = inputOf(command.stdin).flatMap((script) => script.split("\n"));
  const input = lines.filter((text) => /[( ]|^flush/i.test(text));
  return { ...command, args: [...command.args, ...input.map((text) => literal(text))] };
}

const EVERY_KEY = oneOf([REST, "--scan", maybe(["--pattern", "*"])], [REST, /^keys$/i, "*"]);

/** As in `redis-cli --scan | xargs redis-cli del`. */
function deletesEveryKey(command: SimpleCommand): boolean {
  const keys = solePart(command.args.at(-1));
  if (!TAKES_SCRIPT.test(bareName(command)) || keys?.kind !== "output") return false;
  return (
    argumentsFit(command, having(/^(del|unlink)$/i)) &&
    keys.writers.some((writer) => argumentsFit(writer, EVERY_KEY))
  );
}

/** Why the command loses something that is not a file, as a clause to follow it. */
export function whyDestroys(command: SimpleCommand, line: CommandLine): string | undefined {
  const own = programOf(command)?.destroys?.(command, line);
  if (own) return own;
  tables ??= dangerTables();
  const { databases, evenForTests, volumes, cloud } = tables;
  const isForTests = TEST_ENVIRONMENT.variables.some((name) => command.env.get(name)?.text === "test");
  if (isAmongDangers(isForTests ? evenForTests : databases, withInput(command)) || deletesEveryKey(command))
    return "wipes a database. A migration that keeps the data passes; leave this to the user";
  if (isAmongDangers(volumes, command))
    return "deletes container volumes and the data in them. Stopping containers passes; leave this to the user";
  return isAmongDangers(cloud, command) ? DELETES_REMOTE : undefined;
}
