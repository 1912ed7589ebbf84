import type { Word } from "../../../shell/types.ts";
import { connectionTexts } from "../../../shell/values.ts";
import { givenValues, surelyReceived } from "../../command/environment.ts";
import type { Run } from "../../command/run.ts";
import { connectionParameters, serverSettings } from "./connection-string.ts";

/** Either takes the place of PGOPTIONS: a service's entry can hold options too. */
const OVERRIDING = ["options", "service"];
const MAY_OVERRIDE = /(^|[\s?&'])(options|service)\s*=|[?&]\w*%/;

/** The usual names and ports of poolers, which may drop a connection's options in silence. */
const POOLER = /pool|bouncer|pgcat|supavisor|\b(6432|6543|25061)\b/i;
const WHERE_TO = ["PGHOST", "PGPORT", "PGDATABASE"];

function showsPooler({ command, surroundings }: Run, words: Word[]): boolean {
  const given = surroundings.environment?.given ?? new Map<string, Set<string>>();
  const set = WHERE_TO.flatMap((name) => command.env.get(name) ?? []);
  return [...words, ...set]
    .flatMap((word) => [...(connectionTexts(word) ?? [word.text]), ...givenValues(word, given)])
    .concat(WHERE_TO.flatMap((name) => [...(given.get(name) ?? [])]))
    .some((text) => POOLER.test(text));
}

/**
 * Whether psql connects with default_transaction_read_only on. `connections` are the words that name the
 * database, and `servers` those that name a host or port.
 */
export function connectsReadOnly(run: Run, connections: Word[], servers: Word[]): boolean {
  if (showsPooler(run, [...connections, ...servers])) return false;
  const { command, surroundings } = run;
  const { environment, isElsewhere } = surroundings;
  const [only, other] = connections;
  // Before an `@`, what looks like a parameter may be a part of the password.
  if (only?.known && !other && !isElsewhere && !/[?&].*@|^[^?]*&|^[?/]|\?.*\?|[^ -~]/s.test(only.text)) {
    const options = new Map(connectionParameters(only.text)).get("options");
    if (options !== undefined) return turnsModeOn(options);
  }
  const options = environment && surelyReceived(command, "PGOPTIONS", environment);
  if (!options || !connectionTexts(options)?.every(turnsModeOn)) return false;
  if (command.env.has("PGSERVICE") || environment.given.has("PGSERVICE")) return false;
  return connections.every(
    (word) =>
      connectionTexts(word)?.every((text) => !overridesOptions(text)) &&
      !givenValues(word, environment.given).some((value) => MAY_OVERRIDE.test(value)),
  );
}

function overridesOptions(connection: string): boolean {
  return [...connectionParameters(connection)].some(([key]) => OVERRIDING.includes(key));
}

/** Any value but on has been refused already. The server splits at fewer kinds of space than `\s` does. */
function turnsModeOn(options: string): boolean {
  return (
    !/[^ -~]/.test(options) &&
    [...serverSettings(options)].some(([name]) => name.toLowerCase() === "default_transaction_read_only")
  );
}
