// An exported prompt must not ask for what the agent lacks there. Sentences that ask for it go, and a
// closing section says what to do instead.
import { programNamed } from "../programs/registry.ts";
import type { Original } from "./original.ts";
import type { Loss } from "./target.ts";
import { withoutSentences } from "./without-sentences.ts";

interface Need {
  /** Any of these meets it. Without any, the field or hooks of the original's that never travel. */
  tools: string[];
  /** Whether a sentence, a heading or a fenced block asks for it. */
  asks(text: string): boolean;
  instead: string;
}

const ORDER = String.raw`(^|[,:;] |\b(then|and|otherwise) )`;
const RUNS = new RegExp(
  String.raw`${ORDER}((re)?run|execute|commit(?= (on|your|the|it)\b)) |\b(your|the|use|with) (shell|bash)\b(?! script)`,
  "i",
);
const SHELL_BLOCK = /^\s*(```|~~~)(sh|bash|zsh|shell|console|powershell)\b/;
/** One that is offered for use, and not only spoken of. */
const COMMAND = /(?:^|: |\b(?:see|use|using|what|with) )`(\.\/)?([\w.-]+) [^`]+`/gi;
const SEARCHES = new RegExp(String.raw`${ORDER}(search the web|fetch)\b|\bWeb(Search|Fetch)\b`, "i");
/** A ban asks for nothing, and may name more than the tool. */
const BAN = /^(never|do not|don't|avoid)\b/i;

const namesCommand = (text: string) =>
  [...text.matchAll(COMMAND)].some(([, local, name = ""]) => local || programNamed(name));

const NEEDS: Need[] = [
  {
    tools: ["Bash", "PowerShell"],
    asks: (text) =>
      SHELL_BLOCK.test(text) || (!/^(```|~~~)/.test(text) && (RUNS.test(text) || namesCommand(text))),
    instead:
      "You cannot run commands here. Work from the files and from what you were given. If you need a diff or a command's output, ask for it in your report, and never make it up.",
  },
  {
    tools: ["Write", "Edit"],
    asks: (text) => /\b(with|let|use) `?(Write|Edit)\b|\b(Write|Edit)`? tool/.test(text),
    instead: "You cannot change files here. Where the job needs a change, give it in your report as a diff.",
  },
  {
    tools: ["Agent"],
    asks: (text) => /\b(Agent|Task)`? tool/.test(text),
    instead: "You cannot start agents here. Where the job needs one, give its brief in your report.",
  },
  {
    tools: ["WebSearch", "WebFetch"],
    asks: (text) => SEARCHES.test(text),
    instead: "You cannot reach the web here. Say in your report what should be looked up.",
  },
];

const MEMORY = /\byour (own )?memory\b/i;
const GUARD = /^(a guard|guards|when (a guard|it) blocks|it blocks)\b/i;

interface There {
  /** Those of the original's tools that the export lacks. */
  lost: Loss[];
  /** Whether its guards run. */
  isGuarded?: boolean;
  /** How the tools that it has differ. */
  advice?: string[];
}

/** The prompt for an agent that has only part of the original's tools. `lost` says what became of it. */
export function fitPrompt(original: Original, { lost, isGuarded, advice = [] }: There) {
  const { prompt, tools, agent } = original;
  const isLost = (tool: string) => lost.some(({ field }) => field === tool);
  const unmet = NEEDS.filter((need) => {
    const had = need.tools.filter((tool) => tools.has(tool));
    // An agent with every tool may have no use for any one of them.
    return (
      had.length > 0 &&
      had.every(isLost) &&
      (!agent.grant.all || need.asks(prompt.replace(/\s+/g, " ")) || need === NEEDS[0])
    );
  });
  const fitted = withoutSentences(
    prompt,
    (text) =>
      !BAN.test(text) &&
      (unmet.some((need) => need.asks(text)) ||
        (agent.fields.memory !== undefined && MEMORY.test(text)) ||
        (unmet.length > 0 && !isGuarded && GUARD.test(text))),
  );
  const closing = [...unmet.map(({ instead }) => instead), ...advice];
  return {
    prompt: [fitted, ...(closing.length > 0 ? ["## Your tools here", ...closing] : [])]
      .filter(Boolean)
      .join("\n\n"),
    lost: fitted === prompt ? [] : [{ field: "prompt", reason: "what asks for a missing tool was left out" }],
  };
}
