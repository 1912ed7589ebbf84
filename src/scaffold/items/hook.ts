import * as v from "valibot";
import type { Install } from "../install.ts";
import { innerPath, table } from "../lock/schema.ts";
import { AGENT_NAME } from "../templates/template.ts";
import type { Context } from "./context.ts";
import { CUSTOM_HOOK, customParts } from "./custom-hook.ts";
import type { Item, Rendered } from "./item.ts";
import { kitUse } from "./kit-use.ts";

export const HOOK_ANSWERS = v.object({
  hook: v.pipe(v.string(), v.regex(AGENT_NAME)),
  agent: v.optional(v.object({ name: v.string(), file: innerPath })),
  /** For a hook of the kit: over its usual policy. */
  policy: v.optional(table),
  /** For a hook of the user's own. */
  custom: v.optional(CUSTOM_HOOK),
});

export type HookAnswers = v.InferOutput<typeof HOOK_ANSWERS>;
type Parts = Pick<Item, "files" | "hooks" | "libraries">;

export function hookItemName(hook: string, agent: string | undefined): string {
  return agent === undefined ? hook : `${hook}@${agent}`;
}

/** The item that puts `hook` on the agent of this name, or without one on the session. */
export function findHookItem(install: Install, hook: string, agent?: string): Item | undefined {
  return install.find("hook", hookItemName(hook, agent));
}

/** The first item of this hook, on whatever caller. They all share one script. */
export function anyItemOf(install: Install, hook: string): Item | undefined {
  return install.lock.items.find((item) => item.kind === "hook" && item.answers.hook === hook);
}

function kitParts({ hook, policy = {}, agent }: HookAnswers, { stack }: Context): Parts {
  const { use, cases } = kitUse(hook, policy, stack, agent);
  return { files: [cases()], hooks: [use] };
}

/** One hook on one agent or on the session, apart from those that an agent's template brings. */
export function renderHook(answers: HookAnswers, context: Context, install: Install): Rendered {
  const { hook, agent, custom } = answers;
  const parts = custom
    ? customParts(hook, agent, custom, anyItemOf(install, hook))
    : kitParts(answers, context);
  return { item: { kind: "hook", name: hookItemName(answers.hook, answers.agent?.name), answers, ...parts } };
}
