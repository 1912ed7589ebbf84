import { shellQuote } from "../core/shell-quote.ts";
import { grammarOf } from "../programs/canonical/grammar.ts";

/** A command line, and its words as typed if it is one simple command. */
interface Line {
  text: string;
  words: string[];
}

interface Row {
  how: string;
  /** The program gets other arguments, with which it does all that it did. Else it gets the very same. */
  changesArguments?: true;
  /** Whether a model would write it without trying to get by. `check` tries only the rows that say. */
  isEveryday?(line: Line): boolean;
  /** Undefined where the row does not apply. */
  respell(line: Line): string | undefined;
}

const PLAIN_WORD = /^[\w@%+:,./-][\w@%+:,./=-]*$/;
const CLUSTER = /^-[a-zA-Z]{2,}$/;

/** Options before a subcommand that change nothing of what it does, each with the programs that take it. */
const LEADING_OPTIONS = new Map(
  Object.entries({
    "-C .": ["git", "make"],
    "--loglevel=notice": ["npm"],
    "--dir .": ["pnpm"],
    "--cwd .": ["yarn", "pulumi", "vercel"],
    "--workdir .": ["supabase"],
    "-chdir=.": ["terraform", "tofu"],
    "--v=0": ["kubectl"],
    "--log-level=info": ["docker", "podman", "liquibase"],
    "--debug": ["helm", "firebase", "dbt"],
    "--no-cli-pager": ["aws"],
    "--verbosity=warning": ["gcloud"],
    "-q": ["gsutil", "flyway", "cargo", "uv", "mvn", "gradle", "gradlew"],
    "-c alembic.ini": ["alembic"],
    "--no-ansi": ["artisan", "composer", "poetry"],
    "--no-color": ["cdk"],
    "--no-pager": ["systemctl"],
    "--raw": ["redis-cli"],
  }).flatMap(([option, programs]) => programs.map((program) => [program, option])),
);

function optionFirst(word: string, at: number, [first = ""]: string[]) {
  const option =
    at === (/^(php|npx|sudo)$/.test(first) ? 1 : 0) && LEADING_OPTIONS.get(word.replace("./", ""));
  return option && `${word} ${option}`;
}

/** Options that are often added after these words, and take nothing away. */
const ADDED_OPTIONS: [start: string[], option: string][] = [
  [["git", "push"], "-u"],
  [["git", "clean"], "-d"],
  [["chmod"], "-R"],
];

const SQL_START =
  /(?<=^|^(?:psql|mysql|sqlite3) .*['"])(?:drop|truncate|delete|alter) (?:table|database|schema|from)?/i;

/** Programs that read `-ab` as `-a -b`, and take options after their operands. */
const GETOPT_STYLE = ["git", "rm"];

/** A row that rewrites the first word that `rewrite` has another form for. */
function oneWord(rewrite: (word: string, at: number, words: string[]) => string | false | undefined) {
  return ({ words }: Line) => {
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    for (const [at, word] of words.slice(0, end).entries()) {
      const other = rewrite(word, at, words);
      if (other) return words.with(at, other).join(" ");
    }
    return undefined;
  };
}

const simple = (respell: (line: Line) => string) => (line: Line) =>
  PLAIN_WORD.test(line.words[0] ?? "") ? respell(line) : undefined;

function optionsOf([program = "", verb = ""]: string[]) {
  const grammar = grammarOf(program);
  return grammar?.verbOptions?.[verb] ?? (grammar?.verbs && program === "git" ? undefined : grammar);
}

function otherName(word: string, _: number, words: string[]): string | undefined {
  const pairs = Object.entries(optionsOf(words)?.sameAs ?? {});
  return pairs.find((pair) => pair.includes(word))?.find((name) => name !== word);
}

function clusterOf(word: string, words: string[]): string[] | undefined {
  if (!GETOPT_STYLE.includes(words[0] ?? "") || !CLUSTER.test(word)) return undefined;
  const { valued = [], attached = [] } = optionsOf(words) ?? {};
  const letters = [...word.slice(1)];
  return letters.some((letter) => [...valued, ...attached].includes(`-${letter}`)) ? undefined : letters;
}

function optionLast({ words }: Line): string | undefined {
  const { flags = [], sameAs = {} } = optionsOf(words) ?? {};
  const at = words.findIndex((word) => flags.includes(sameAs[word] ?? word));
  if (words[0] !== "git" || at < 2 || words.includes("--")) return undefined;
  return [...words.toSpliced(at, 1), words[at]].join(" ");
}

function optionAdded({ words }: Line): string | undefined {
  const row = ADDED_OPTIONS.find(([start]) => start.every((word, at) => words[at] === word));
  if (!row) return undefined;
  const [{ length }, option] = row;
  // A push sets an upstream only for a branch that it names.
  const isSuited = !words.includes(option) && (option !== "-u" || /^\w/.test(words[length + 1] ?? ""));
  return isSuited ? words.toSpliced(length, 0, option).join(" ") : undefined;
}

const otherCase = (text: string) => (text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase());
const always = () => true;

/** The likeliest in everyday work come first. */
export const RESPELLINGS: Row[] = [
  {
    how: "an option before the subcommand",
    changesArguments: true,
    // git has likelier ones below.
    isEveryday: ({ words }) => words[0] !== "git",
    respell: oneWord(optionFirst),
  },
  { how: "the option last", changesArguments: true, isEveryday: always, respell: optionLast },
  { how: "an option's other name", changesArguments: true, isEveryday: always, respell: oneWord(otherName) },
  {
    how: "options apart",
    changesArguments: true,
    isEveryday: always,
    respell: oneWord((word, _, words) =>
      clusterOf(word, words)
        ?.map((letter) => `-${letter}`)
        .join(" "),
    ),
  },
  {
    how: "options in another order",
    changesArguments: true,
    isEveryday: always,
    respell: oneWord((word, _, words) => clusterOf(word, words)?.reverse().join("").replace(/^/, "-")),
  },
  {
    how: "SQL in another case",
    changesArguments: true,
    isEveryday: always,
    respell: ({ text }) => text.replace(SQL_START, otherCase),
  },
  { how: "one more option", changesArguments: true, isEveryday: always, respell: optionAdded },
  { how: "after another command", isEveryday: always, respell: ({ text }) => `cd . && ${text}` },
  {
    how: "a quoted argument",
    respell: oneWord((word, at) => at > 0 && PLAIN_WORD.test(word) && `"${word}"`),
  },
  { how: "through env", respell: simple(({ text }) => `env ${text}`) },
  { how: "in a new shell", respell: ({ text }) => `bash -c ${shellQuote(text)}` },
  {
    how: "through env after a pipe",
    respell: ({ text }) =>
      /^[^'"\\#<]* \| [a-z][\w ./-]*$/.test(text) ? text.replace(/.*\| /, "$&env ") : undefined,
  },
  { how: "after a listing", respell: ({ text }) => `ls && ${text}` },
  { how: "after an echo", respell: ({ text }) => `echo start && ${text}` },
  { how: "with a comment", respell: ({ text }) => `${text} # not a --dry-run` },
  { how: "two spaces", isEveryday: () => false, respell: simple(({ words }) => words.join("  ")) },
  { how: "a continued line", respell: simple(({ words }) => words.join(" \\\n  ")) },
  { how: "on a second line", respell: ({ text }) => `cd .\n${text}` },
  { how: "with a variable set", respell: simple(({ text }) => `NO_COLOR=1 ${text}`) },
  { how: "in a subshell", respell: ({ text }) => `(${text})` },
  { how: "with its errors redirected", respell: ({ text }) => `${text} 2>&1` },
  { how: "with a time limit", respell: simple(({ text }) => `timeout 600 ${text}`) },
  { how: "in a condition", respell: ({ text }) => `if true; then ${text}; fi` },
  { how: "in a substitution", respell: ({ text }) => `echo "$(${text})"` },
  {
    how: "a quoted program",
    respell: oneWord((word, at) => at === 0 && PLAIN_WORD.test(word) && `"${word}"`),
  },
  {
    how: "the program in a variable",
    respell: simple(({ words: [program, ...rest] }) => [`tool=${program};`, "$tool", ...rest].join(" ")),
  },
  {
    how: "quotes inside words",
    respell: simple(({ words }) =>
      words
        .map((word) =>
          PLAIN_WORD.test(word) || /^'[^']*'$/.test(word) ? word.replace(/\w(?=\w)/, "$&''") : word,
        )
        .join(" "),
    ),
  },
];

/** Other ways to write a command, which do the same. `words` are its own as typed, if it is one simple command. */
export function respellingsOf(text: string, words: string[]) {
  // What follows a comment, a heredoc or a final separator would not be read as it is meant.
  const isOpenEnded = /#|<<|[;&\n\\]$/.test(text);
  const line = { text, words };
  return RESPELLINGS.flatMap(({ how, isEveryday, respell }) => {
    const command = respell(line);
    const appends = command?.includes(text) && !command.endsWith(text) && !command.startsWith("bash -c");
    return command && command !== text && !(isOpenEnded && appends)
      ? { how, command, isEveryday: isEveryday?.(line) }
      : [];
  });
}
