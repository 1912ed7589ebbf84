import { parseFrontmatter } from "../../client/frontmatter/parse.ts";
import { frontmatterRows } from "../../client/wiring-rows.ts";
import { normalizedText, styledLike } from "../../core/exact-text.ts";
import { matchersIn, seesOnlyBash } from "../both-shells.ts";
import { frontmatterHandlers, unwired, wired } from "../edit/frontmatter-hooks.ts";
import { withoutStartCheck } from "../edit/start-fields.ts";
import { filesByPath, type Item, isAgentFile, usesOf } from "../items/item.ts";
import { meansTheSame } from "../merge/same.ts";
import { deleteOwnFile, hasOpenConflict, isForced, leaveConflict, refuse, type Sync } from "./sync.ts";

type OwnFile = Item["files"][number];

/** A file's text as the lock file would hold it. */
function contentOf(path: string, text: string): string {
  const plain = normalizedText(text);
  return normalizedText(isAgentFile(path) ? unwired(plain) : plain);
}

/** Whether `current` is `written`, but for our wiring and for formatting. */
function isAsWritten(path: string, current: string, written: string | undefined) {
  return meansTheSame(path, contentOf(path, current), written && normalizedText(written));
}

/** Whether the user has put a line of their own, such as a timeout or a comment, inside our wiring. */
async function hasEditedWiring(sync: Sync, { path, text }: OwnFile, current: string): Promise<boolean> {
  if (!isAgentFile(path)) return false;
  const own = frontmatterHandlers(current);
  if (own.length === 0 || own.some(({ format1 }) => format1)) return false;
  const uses = usesOf(sync.before).filter(({ agent }) => agent?.file === path);
  const rows = frontmatterRows(sync.install.target.scope, uses);
  const [ours = "", yours = ""] = [text, current].map((agent) => wired(normalizedText(agent), rows));
  if (ours === yours) return false;
  const { meaningOf } = await import("../../inspect/meaning/meaning.ts");
  const linesOf = (agent: string) => meaningOf(path, agent).split("\n");
  const written = new Set(linesOf(ours));
  return linesOf(yours).some((line) => !written.has(line));
}

/** Whether a hook of the agent would miss PowerShell. Our handlers are about to be written anew, from the attachments. */
async function hasBashOnlyHook({ after, attached }: Sync, path: string, text: string): Promise<boolean> {
  const name = filesByPath(after).get(path)?.item.name;
  const ours = attached.filter(({ agent, event }) => agent === name && event === "PreToolUse");
  const { data } = await parseFrontmatter(unwired(text));
  return [...ours.map(({ matcher }) => matcher), ...matchersIn(data.hooks)].some(seesOnlyBash);
}

async function putFile(sync: Sync, file: OwnFile, base: string | undefined): Promise<void> {
  const { install, mode } = sync;
  const { path, text, executable } = file;
  const force = isForced(sync, path);
  const current = install.read(path);
  if (current === null) {
    if (base === undefined || mode === "add") install.write(path, text, { executable });
    else
      sync.notes.push(
        `${install.shown(path)} was deleted, and stays so. Add it again to get it back${isAgentFile(path) ? ", or run create-agent remove to take out its hooks and cases too" : ""}.`,
      );
    return;
  }
  if (hasOpenConflict(sync, path)) {
    file.text = base ?? text;
    return;
  }
  const write = (plain: string) => install.write(path, styledLike(current, plain), { executable });
  const isEdited = !(await isAsWritten(path, current, base));
  // A file that nobody has touched takes even a new layout of ours. One that was formatted keeps its own.
  const isUntouched = base !== text && contentOf(path, current) === base;
  if (!isUntouched && (await isAsWritten(path, current, text)))
    return install.write(path, current, { executable });
  if (base === undefined || (isEdited && mode === "add" && (force || isAgentFile(path)))) {
    if (refuse(sync, path, base === undefined ? "is there already, and is not ours" : "was edited"))
      write(text);
    return;
  }
  if (base === text) return;
  const { mergeFile } = await import("../merge/file.ts");
  // Where we change a field that the start-up check shares, the check steps aside until the agent is wired again.
  const isShared = isAgentFile(path) && /^(skills|initialPrompt):/m.test(base + text);
  const yours = normalizedText(isShared ? withoutStartCheck(current) : current);
  const { live, marked } = await mergeFile(
    path,
    normalizedText(base),
    yours,
    normalizedText(text),
    isAgentFile(path) && (await hasBashOnlyHook(sync, path, yours)),
  );
  if (marked === undefined) return write(live);
  if (force || !isEdited) return write(text);
  if (live !== yours) write(live);
  leaveConflict(sync, path, styledLike(current, marked));
}

/** The files that belong to one item: agents, cases, custom scripts. */
export async function syncFiles(sync: Sync): Promise<void> {
  const [before, after] = [filesByPath(sync.before), filesByPath(sync.after)];
  for (const file of sync.put.flatMap(({ files }) => files))
    await putFile(sync, file, before.get(file.path)?.file.text);
  for (const file of sync.before.flatMap(({ files }) => files)) {
    const { path, text } = file;
    if (after.has(path)) continue;
    const current = sync.install.read(path);
    const isEdited =
      current !== null &&
      (!(await isAsWritten(path, current, text)) || (await hasEditedWiring(sync, file, current)));
    deleteOwnFile(sync, path, () => isEdited);
  }
}
