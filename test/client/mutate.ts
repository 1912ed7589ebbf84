import fc from "fast-check";

const SCRAPS = [
  ...[
    ": ",
    ":",
    " #",
    "#",
    "---",
    "- ",
    "-",
    '"',
    "'",
    "[",
    "]",
    "{",
    "}",
    "*",
    "&",
    "!",
    "|",
    ">",
    "%",
    "@",
    "`",
  ],
  ...[
    ",",
    ", ",
    "? ",
    "\\",
    "\\n",
    " ",
    "  ",
    "\t",
    "\n",
    "\n\n",
    "\n  ",
    "\n\t",
    "\r\n",
    "(",
    ")",
    "é",
    "\u00a0",
    "...",
  ],
];
const LINES = [
  "tools: Read, Grep, Glob",
  "tools: [Bash, 'Write', \"Edit\"]",
  "tools:\n  - Read\n  - Bash(git *)\n  - WebFetch",
  "tools:\n- Grep\n- ToolSearch",
  "disallowedTools: Bash, Write",
  "memory: project",
  "permissionMode: plan",
  "color: blue # calm",
  "# a comment",
  "description: >-\n  Folded text\n  over lines.\n\n  And more.",
  "description: |\n  Use when: it fails.\n    Indented.",
  'description: "Quoted: \\"text\\"\\nhere"',
  "description: 'It''s quoted'",
  "description: Use when: tests fail",
  "metadata:\n  version: 1.2\n  tags: [a, b]",
  "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: 'exit 0'\n          timeout: 5",
];

const lineEdit = (edit) => (text, at, other) => {
  const lines = text.split("\n");
  const index = at % lines.length;
  return lines.toSpliced(index, 1, ...edit(lines[index], other)).join("\n");
};
const insertScrap = (text, at, other) => text.slice(0, at) + SCRAPS[other % SCRAPS.length] + text.slice(at);

/** Slips that people make in frontmatter. Each takes the YAML and two numbers that say where and what. */
const EDITS = [
  (text, at, other) => insertScrap(text, at % (text.length + 1), other),
  (text, at) => text.slice(0, at % (text.length + 1)) + text.slice((at % (text.length + 1)) + 1),
  lineEdit((line, other) => [insertScrap(line, 0, other)]),
  lineEdit((line, other) => [insertScrap(line, line.length, other)]),
  lineEdit((line, other) => [insertScrap(line, line.indexOf(": ") + 2, other)]),
  lineEdit((line, other) => [line, LINES[other % LINES.length]]),
  (text, _, other) => `${text}\n${LINES[other % LINES.length]}`,
  lineEdit(() => []),
  lineEdit((line) => [line, line]),
  lineEdit((line) => [line.trimStart()]),
  lineEdit((line) => [line.replaceAll("  ", "\t")]),
  lineEdit((line, other) => [
    line.replace(/: (.*)/, [': "$1"', ": '$1'", ": [$1]", ":\n  $1", ": |\n  $1"][other % 5]),
  ]),
];

/** Agent files made from `samples` by a few edits to their frontmatter, some saved with CRLF or a BOM. */
export function mutatedFiles(samples) {
  const number = fc.noBias(fc.nat(1_000_000));
  const edits = fc.array(fc.tuple(number, number, number), { minLength: 1, maxLength: 4 });
  return fc.tuple(number, edits, number).map(([sample, edits, saving]) => {
    const file = samples[sample % samples.length].replace(/(?<=^---\r?\n)[\s\S]*?(?=\r?\n---)/, (yaml) =>
      edits.reduce((text, [edit, at, other]) => EDITS[edit % EDITS.length](text, at, other), yaml),
    );
    return [file.replace(/\r?\n/g, "\r\n"), `\uFEFF${file}`][saving % 12] ?? file;
  });
}
