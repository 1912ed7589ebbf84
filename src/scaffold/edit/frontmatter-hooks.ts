import { editField, readField } from "../../client/frontmatter/edit.ts";
import { appendItem, inBlockStyle, removeMember, sizeAt } from "../../client/frontmatter/splice.ts";
import { NEEDS_NODE } from "../../client/handlers.ts";
import { pathToRemove } from "../../client/hook-groups.ts";
import type { Row } from "../../client/wiring-rows.ts";
import { yamlText } from "../../core/frontmatter-text.ts";
import { type OwnHandler, ownHandlers } from "./own-handlers.ts";
import { withoutStartCheck, withStartCheck } from "./start-fields.ts";

const ANCHOR = "guards";
const STAND_IN = "create-agent-dispatch-handler";

export function frontmatterHandlers(text: string): OwnHandler[] {
  return text.includes("hooks/") ? ownHandlers(readField(text, "hooks")) : [];
}

function editHooks(text: string, edit: (yaml: string) => string): string {
  return editField(text, "hooks", (yaml) => edit(inBlockStyle(yaml, "hooks")));
}

function removeHandler(yaml: string, { path }: OwnHandler): string {
  return removeMember(
    yaml,
    pathToRemove(path, (list) => sizeAt(yaml, list)),
  );
}

function withoutHandlers(text: string): string {
  const own = frontmatterHandlers(text);
  return own.length > 0 ? editHooks(text, (yaml) => own.reduceRight(removeHandler, yaml)) : text;
}

/** The dispatcher's handler is long, so it is written where it first stands, and is an alias elsewhere. */
function appendRows(yaml: string, rows: Row[]): string {
  const dispatch = rows.flatMap(({ hooks }) => hooks).find((handler) => handler !== NEEDS_NODE);
  const groups = rows.map(({ event, matcher, hooks }) => {
    return [event, { matcher, hooks: hooks.map((one) => (one === dispatch ? STAND_IN : one)) }] as const;
  });
  const appended =
    yaml === ""
      ? yamlText({ hooks: Object.fromEntries(groups.map(([event, group]) => [event, [group]])) })
      : groups.reduce((text, [event, group]) => appendItem(text, ["hooks", event], group), yaml);
  return appended
    .replace(new RegExp(`^( *- )${STAND_IN}\n`, "m"), (_, dash: string) => {
      return `${dash}&${ANCHOR}\n${yamlText(dispatch).replace(/^(?=.)/gm, " ".repeat(dash.length))}`;
    })
    .replaceAll(STAND_IN, `*${ANCHOR}`);
}

const keysOf = (handlers: Pick<OwnHandler, "event" | "matcher" | "command">[]) =>
  JSON.stringify(handlers.map(({ event, matcher, command }) => [event, matcher, command]).sort());

/** The agent without anything that we put in its frontmatter. */
export function unwired(text: string): string {
  return withoutStartCheck(withoutHandlers(text));
}

/** The agent with the start-up check and just `rows`. Handlers that are in place stay as they are written. */
export function wired(text: string, rows: Row[], rewrites = false): string {
  const wanted = rows.flatMap(({ event, matcher, hooks }) =>
    hooks.map(({ command }) => ({ event, matcher, command })),
  );
  const checked = withStartCheck(text);
  if (!rewrites && keysOf(frontmatterHandlers(text)) === keysOf(wanted)) return checked;
  return editHooks(withoutHandlers(checked), (yaml) => appendRows(yaml, rows));
}
