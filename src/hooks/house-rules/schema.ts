import * as v from "valibot";

// Each message says what the value must be. Each description is what an editor shows.

export const ACTIONS = ["warn", "ask", "block"] as const;
export const DEFAULT_TIMEOUT_SECONDS = 300;
const MAX_ENTRIES = 500;
const MAX_LENGTH = 4096;
const SHORT_TEXT = `text of 1 to ${MAX_LENGTH} characters`;
const SECONDS = "a number from 1 to 3600";

const text = v.pipe(v.string(SHORT_TEXT), v.regex(/\S/, SHORT_TEXT), v.maxLength(MAX_LENGTH, SHORT_TEXT));
const flag = v.boolean("true or false");
const listOf = <T extends v.GenericSchema>(item: T, least = 1) => {
  const size = `a list of ${least} to ${MAX_ENTRIES} entries`;
  return v.pipe(v.array(item, "a list"), v.minLength(least, size), v.maxLength(MAX_ENTRIES, size));
};
const about = <T extends v.GenericSchema>(description: string, schema: T) =>
  v.optional(v.pipe(schema, v.description(description)));

const Match = v.strictObject(
  {
    command: about("Commands, such as `npm publish *`. Any spelling of one matches.", listOf(text)),
    movesBranch: about("Branches that no git command may move, here or on a remote.", listOf(text)),
    path: about("Files that a file tool or the shell changes, as globs in .gitignore.", listOf(text)),
    content: about("A regular expression for text that is newly written.", text),
    header: about("A regular expression for the first 4096 bytes of the file as it is now.", text),
    committed: about("Only files that the last commit has, or with false, does not have.", flag),
    byHand: about("true leaves out what compilers, package managers and scripts write.", flag),
    inProject: about("true leaves out commands that surely work in a folder outside the project.", flag),
    onBranch: about("Only while one of these branches is checked out.", listOf(text)),
    except: about("Commands and globs that this entry lets through.", listOf(text, 0)),
  },
  "an object",
);

const Example = v.union(
  [
    v.string(),
    v.strictObject({
      tool: v.string(),
      input: v.record(v.string(), v.unknown()),
      files: v.optional(v.record(v.string(), v.string())),
    }),
  ],
  "a command, or an object with tool and input",
);

export const RuleSchema = v.strictObject(
  {
    $schema: v.optional(text),
    $comment: v.optional(text),
    version: v.optional(v.literal(1, "1; a later version needs a newer create-claude-agent")),
    action: about("What a match leads to. Default: block.", v.picklist(ACTIONS, "block, ask or warn")),
    message: about("Why, and what to do instead. Claude reads this.", text),
    agents: about("The agents that it holds. Default: the session and every agent.", listOf(text)),
    match: v.pipe(listOf(Match), v.description("A call matches if it fits all the keys of any one entry.")),
    unless: about("Shell commands. If they all succeed, the call passes.", listOf(text)),
    timeoutSeconds: about(
      `For all of unless. Default: ${DEFAULT_TIMEOUT_SECONDS}.`,
      v.pipe(v.number(SECONDS), v.minValue(1, SECONDS), v.maxValue(3600, SECONDS)),
    ),
    examples: about(
      "Calls that create-agent test tries against this rule. None is executed.",
      v.strictObject(
        { stops: v.optional(listOf(Example, 0)), passes: v.optional(listOf(Example, 0)) },
        "an object",
      ),
    ),
  },
  "an object",
);

export type Rule = v.InferOutput<typeof RuleSchema>;
export type Match = v.InferOutput<typeof Match>;
export type Example = v.InferOutput<typeof Example>;
export type Action = (typeof ACTIONS)[number];

export const KNOWN_KEYS = [
  ...Object.keys(RuleSchema.entries),
  ...Object.keys(Match.entries),
  "stops",
  "passes",
];
