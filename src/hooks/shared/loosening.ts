import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Checkout, shown } from "../../core/checkout.ts";
import { below, fold } from "../../core/real-paths.ts";
import { quote } from "../../core/refusal.ts";
import type { ParsedOptions } from "../../shell/options.ts";
import type { Word } from "../../shell/types.ts";
import type { Call } from "../runtime/payload.ts";
import { isOtherToolsConfig } from "./other-tools.ts";
import { isConfig, isOwnMemory } from "./reserved.ts";
import { RULES_FOLDER } from "./rules-folder.ts";
import { locate, writtenFile } from "./tool-paths.ts";

const REPORT = "Tell the user what you would change, and let them do it.";
export const LEAVE_CONFIG_OUT =
  "Name the folders to search, or leave it out: " +
  "grep --exclude-dir=.claude, find -not -path './.claude/*', git ls-files ':!.claude'";
/** All that holds the main session. It may write agents, since their guards are wired in the settings too. */
const SESSION_GUARDS = /^$|^\/(hooks|plugins|create-agent[^/]*|[^/]*settings[^/]*)(\/|$)/;
const START_CHECK = /^\/skills\/guards-on(\/|$)/;
/** For an agent: the rest of `.claude/`, such as plans and skills, holds no guard. */
const NO_GUARD =
  /[\\/](skills|commands|rules|plans|projects|todos|tasks|output-styles|worktrees|agent-memory(-local)?)[\\/]|[\\/]claude(\.local)?\.md$/;
/** These change or take out what is there. Any other subcommand adds, unless it is forced. */
const CHANGES = ["remove", "edit", "update", "hook", "check", "stack", "try", "probe"];
/** With no other options, these two put a hook on, or change what an agent says and not what it may do. */
const HARMLESS_OPTIONS = new Map([
  ["hook", ["--agent", "--json"]],
  ["edit", ["--description", "--prompt", "--prompt-file", "--model", "--color", "--effort", "--json"]],
]);

function holdsGuards(path: string, checkout: Checkout, agent: string | undefined): boolean {
  if (isOtherToolsConfig(checkout, path, agent)) return true;
  if (!isConfig(checkout, path) || isOwnMemory(checkout, agent, path)) return false;
  const top = [join(checkout.top, ".claude"), checkout.userFolder].find((folder) => below(folder, path));
  const inside = top ? fold(`/${below(top, path)}`).replaceAll("\\", "/") : "";
  if (agent === undefined) return SESSION_GUARDS.test(inside);
  return START_CHECK.test(inside) || NO_GUARD.exec(inside)?.index !== 0;
}

/** The main session may add agents and new rules, as the skill does. */
function onlyAdds({ operands, options, unsure }: ParsedOptions, args: Word[], { scriptFolder }: Checkout) {
  const [verb, name] = operands;
  const harmless = verb?.known && verb === args[0] && unsure.length === 0 && HARMLESS_OPTIONS.get(verb.text);
  if (harmless) return name !== undefined && options.every((option) => harmless.includes(option.name));
  if (!verb?.known || unsure.length > 0 || operands.some(({ text }) => CHANGES.includes(text))) return false;
  if (options.some((option) => /^--(force|unless)/.test(option.name))) return false;
  if (!operands.some(({ text }) => text === "rule")) return true;
  // After an option, the word could be its value and not the rule's name.
  const isNamed = verb.text === "rule" && name?.known && args[args.indexOf(name) - 1] === verb;
  return isNamed === true && !existsSync(join(scriptFolder, RULES_FOLDER, `${name?.text}.json`));
}

/** Why a change to one of these paths could loosen the guards that hold the caller, if it could. */
export function whyChangeLoosens(paths: string[], checkout: Checkout, agent: string | undefined) {
  const file = paths.find((path) => holdsGuards(path, checkout, agent));
  return file && `${quote(shown(checkout, file))} is part of the rules and guards that hold you. ${REPORT}`;
}

/** The same for a call to a file tool. */
export function whyWriteLoosens(call: Call, checkout: Checkout): string | undefined {
  const file = call.tool && writtenFile(call);
  if (!file) return undefined;
  const { written, real } = locate(file, checkout);
  return whyChangeLoosens([written, ...real], checkout, call.agent);
}

/** The same for a command that runs create-agent to write, with these arguments. */
export function whyRunLoosens(
  run: ParsedOptions,
  args: Word[],
  checkout: Checkout,
  agent: string | undefined,
) {
  if (agent === undefined && onlyAdds(run, args, checkout)) return undefined;
  return `this run of create-agent could change the rules and guards that hold you. ${REPORT}`;
}
