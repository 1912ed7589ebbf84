import { type Command, Option } from "commander";
import { hookGenerator } from "../../../generators/hook.ts";
import { ATTACHABLE_EVENTS } from "../../client/attachments.ts";
import { isToolEvent } from "../../client/events.ts";
import { matching } from "../../client/matcher.ts";
import { TOOLS } from "../../client/tools.ts";
import { UsageError } from "../../core/errors.ts";
import { assertSafeName } from "../../core/safe-name.ts";
import { type CustomHook, LANGUAGES, servesEvent } from "../../scaffold/items/custom-hook.ts";
import { addWriteOptions, repeated, type WriteOptions } from "../options.ts";
import { askInsteadOfName, missingName, runGenerator } from "../run-generator.ts";

interface Options extends WriteOptions {
  agent?: string;
  allow?: string[];
  deny?: string[];
  new?: boolean;
  lang?: CustomHook["language"];
  event?: CustomHook["event"];
  matcher?: string;
}

/** A tool that the matcher fits, for the new hook's cases. */
function toolFor(matcher: string): string {
  const mcpNames = matcher.match(/mcp__[\w-]+/g)?.flatMap((name) => [name, `${name}tool`]) ?? [];
  const candidates = ["Bash", "Write", "Edit", ...TOOLS.keys(), ...mcpNames, "mcp__server__tool"];
  const fitting = matching(
    matcher,
    candidates.filter((name) => !/^mcp__(?!.+__.)/.test(name)),
  );
  if (fitting !== "slow" && fitting[0]) return fitting[0];
  const hint = "Give tool names split by |, such as Write|Edit, or a pattern such as mcp__db__.*";
  throw new UsageError("usage", `The matcher "${matcher}" fits no tool, so the hook would never fire.`, hint);
}

function customHook(name: string, options: Options): CustomHook | undefined {
  const { lang: language = "node", event = "PreToolUse", matcher } = options;
  const misplaced = (
    options.new ? (["allow", "deny"] as const) : (["lang", "event", "matcher"] as const)
  ).find((flag) => options[flag]);
  if (misplaced) {
    throw new UsageError(
      "usage",
      `--${misplaced} goes ${options.new ? "without" : "with"} --new.`,
      "See create-agent hook --help.",
    );
  }
  if (!options.new) return undefined;
  assertSafeName(name, "hook");
  if (!servesEvent({ language, event }))
    throw new UsageError("usage", `There is no ${language} starter for ${event}.`, "Pass --lang node or zx.");
  if (matcher === undefined) return { language, event };
  if (!isToolEvent(event))
    throw new UsageError("usage", `${event} takes no matcher.`, "Leave out --matcher.");
  return { language, event, matcher, tool: toolFor(matcher) };
}

async function addHook(hook: string | undefined, options: Options): Promise<void> {
  const { agent, allow, deny } = options;
  if (agent === "")
    throw new UsageError(
      "usage",
      "--agent is empty.",
      "Name an agent, or leave it out for the whole session.",
    );
  const policy = (allow || deny) && { ...(allow && { allow }), ...(deny && { deny }) };
  if (hook === undefined && options.new) throw missingName("hook");
  const given = { agent, policy, custom: customHook(hook ?? "", options) };
  const answers =
    hook === undefined ? await askInsteadOfName(hookGenerator, given, options) : { ...given, hook };
  await runGenerator(hookGenerator, answers, options);
}

export const examples = [
  "create-agent hook protect-secrets",
  "create-agent hook write-scope --agent my-agent --allow 'docs/**'",
  "create-agent hook no-prod --new --lang python",
];

export function define(command: Command): void {
  command
    .argument("[name]", "a hook from create-agent catalog, or a name for a new one")
    .option("--agent <name>", "the agent to hold (default: the whole session)")
    .option("--allow <pattern>", "an entry for the policy's allow list; repeatable", repeated)
    .option("--deny <pattern>", "an entry for the policy's deny list; repeatable", repeated)
    .option("--new", "start a hook of your own, with wiring and cases")
    .addOption(new Option("--lang <language>", "with --new (default: node)").choices(LANGUAGES))
    .addOption(new Option("--event <event>", "with --new (default: PreToolUse)").choices(ATTACHABLE_EVENTS))
    .option("--matcher <tools>", "with --new (default: the shell tools)")
    .action(addHook);
  addWriteOptions(command);
}
