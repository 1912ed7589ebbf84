// The value of a `hooks` key: under each event a list of matcher groups. Codex and Gemini use the same shape.
import { isRecord } from "../core/record.ts";

/** The handler in a group under an event. */
export type HandlerPath = [event: string, group: number, handler: number];

export function listIn(value: unknown, key: string): unknown[] {
  return isRecord(value) && Array.isArray(value[key]) ? value[key] : [];
}

/** Each handler that has a command. */
export function commandHandlers(hooks: unknown) {
  return Object.keys(isRecord(hooks) ? hooks : {}).flatMap((event) =>
    listIn(hooks, event).flatMap((group, groupIndex) =>
      listIn(group, "hooks").flatMap((handler, index) => {
        if (!isRecord(handler) || typeof handler.command !== "string") return [];
        const path: HandlerPath = [event, groupIndex, index];
        const matcher = isRecord(group) && typeof group.matcher === "string" ? group.matcher : undefined;
        return [{ event, matcher, command: handler.command, timeout: handler.timeout, handler, path }];
      }),
    ),
  );
}

type Path = (string | number)[];

/**
 * What to take out of the file with a handler or a group: a group goes with its last handler, matcher and all,
 * and so on up. `sizeAt` counts the members at a path, and `stays` is asked of each that would be left empty.
 */
export function pathToRemove(
  [event, group, handler]: [event: string, group: number, handler?: number],
  sizeAt: (path: Path) => number | undefined,
  stays: (path: Path) => boolean = () => false,
): Path {
  const members = [
    ...(handler === undefined ? [] : [["hooks", event, group, "hooks", handler]]),
    ["hooks", event, group],
    ["hooks", event],
  ];
  const isLargest = (path: Path, at: number) =>
    sizeAt(path.slice(0, -1)) !== 1 || stays(members[at + 1] ?? ["hooks"]);
  return members.find(isLargest) ?? ["hooks"];
}
