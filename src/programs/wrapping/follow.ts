import { withWords } from "../../shell/simple-command.ts";
import type { SimpleCommand, Word, Wrapped } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import { callsInCode } from "../inline-code.ts";
import type { Wrapper, WrapperKind } from "../program.ts";
import { programNamed, programOf, usualName } from "../registry.ts";

/** What the command runs, if it is a wrapper of one of these kinds. */
export function wrappedBy(
  command: SimpleCommand,
  kinds: WrapperKind[],
): (Wrapped & { by: Wrapper }) | undefined {
  const named = programNamed(command.name ?? "");
  const program = named ?? (kinds.includes("launcher") ? programOf(command) : undefined);
  if (!program?.wraps && !program?.language) return undefined;
  const wrappers = program.language ? [...(program.wraps ?? []), callsInCode] : (program.wraps ?? []);
  for (const by of wrappers) {
    const { kind, runs } = by;
    const wrapped = kinds.includes(kind) && runs(command);
    if (!wrapped) continue;
    if (named || kind === "launcher") return { ...wrapped, by, name: usualName(command.name ?? "") };
    // `./scripts/watch` may be the project's own, so it is judged both ways, and odd options are no fault.
    const isClear = !wrapped.isUnclear && (wrapped.scripts ?? []).every(({ text }) => text);
    if (isClear || program.language === "shell") return { itself: command.words, ...wrapped, by };
  }
  return undefined;
}

/** The words of the one command that a wrapper of these kinds hands over to. */
export function wordsBehind(command: SimpleCommand, kinds: WrapperKind[]): Word[] | undefined {
  const wrapped = wrappedBy(command, kinds);
  return wrapped?.itself || wrapped?.repeats ? undefined : wrapped?.commands?.[0]?.words;
}

/** A command made of known words, as in a policy's pattern or a hook's wiring. */
export function commandOf(texts: string[]): SimpleCommand {
  const surroundings = { env: new Map(), redirects: [], mixesOutput: false, cwd: undefined, wrappers: [] };
  return withWords(
    { ...surroundings, stdin: { kind: "none" } },
    texts.map((text) => literal(text)),
  );
}

/** The tool that a pattern's words start, as `pytest -q` in `uv run pytest -q`; nothing if they stop short of one. */
export function withoutLaunchers(texts: string[]): string[] {
  const inner = wordsBehind(commandOf([...texts, "*"]), ["launcher", "module"]);
  return inner ? withoutLaunchers(inner.slice(0, -1).map(({ text }) => text)) : texts;
}
