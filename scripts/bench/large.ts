import { row } from "./measure.ts";
import { execute, type Run } from "./repos.ts";
import { fullyGuarded, parserAlone, shellCall, withScript } from "./wired.ts";

const MEGABYTE = 1_000_000;

function repeated(piece: (index: number) => string, bytes = MEGABYTE): string {
  let text = "";
  for (let index = 0; text.length < bytes; index++) text += piece(index);
  return text;
}

const loop = (index: number) => `for f in a-${index} b; do wc -l "$f"; done\n`;

/** `#` stands for a number that no other command has. */
const MIXED = [
  "git log --oneline -# -- src | head -20\n",
  "find packages/p# -name '*.ts' -exec wc -l {} +\n",
  "sed -n '1,#p' docs/page-#.md | sort | uniq -c\n",
  "if test -f notes-#.txt; then tail -n 5 notes-#.txt; fi\n",
  "rg --glob '!dist' 'name#' src lib 2>/dev/null || true\n",
  "jq -r '.items[#].id' data/set-#/index.json\n",
];

/** A guard's limit may stop a call this large, and its time then meets no target. */
function largeRow(name: string, run: Run): string {
  const either = { ...run, exits: [0, 2] };
  const [reason] = execute(either).split("\n");
  return reason ? row(`${name}, **blocked**: ${reason}`, either) : row(name, run, { target: 20 });
}

export function* largeRows(): Generator<string> {
  const cwd = fullyGuarded("db-reader");
  const reviewer = shellCall(cwd, "code-reviewer");
  const commands = {
    "a heredoc": `grep -c x <<'END'\n${repeated((index) => `line ${index} of some long text\n`)}END`,
    paths: `cat ${repeated((index) => `src/file-${index}.ts `)}`,
    "plain commands": repeated((index) => `grep -n todo src/file-${index}.ts\n`),
    "commands with `$(...)`": repeated((index) => `echo "$(cat src/file-${index}.ts)"\n`),
    loops: repeated(loop),
    "mixed commands": repeated((index) => (MIXED[index % MIXED.length] ?? "").replaceAll("#", `${index}`)),
  };
  for (const [name, command] of Object.entries(commands))
    yield largeRow(`1 MB of ${name}`, reviewer(command));
  const loops = { agent: "code-reviewer", input: { command: commands.loops } };
  yield row("floor: a script that only parses them", withScript(parserAlone(), loops));
  yield row("200 KB of loops", reviewer(repeated(loop, MEGABYTE / 5)), {
    against: ["a quarter of it", reviewer(repeated(loop, MEGABYTE / 20))],
    target: 4,
  });
  const query = `psql -X shop -c 'BEGIN READ ONLY' -c 'SELECT * FROM t WHERE id IN (${repeated((index) => `${index}, `)}0)'`;
  yield largeRow("1 MB of SQL", shellCall(cwd, "db-reader")(query));
}
