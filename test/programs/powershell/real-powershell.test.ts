import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shellQuote } from "../../../src/core/shell-quote.ts";
import { analyzeShell } from "../../../src/programs/analyze.ts";
import { parsePowerShell, powerShellAsBash } from "../../../src/programs/powershell/as-bash.ts";
import { readPowerShell } from "../../../src/programs/powershell/read-only.ts";
import { commandsIn, reasonFor } from "../../hooks/readonly-shell/cases.ts";
import { fuzz } from "../../support/fuzz.ts";
import { lacks } from "../../support/needs.ts";
import { standIns } from "../../support/powershell.ts";

// The only write in any of these is `ni w`, a new file in the scratch folder. `git` only notes its arguments.
const MARKS = [
  ..."  ;|&(){}[],.:'\"`$@#<>-=+!?*\n\r\t\u00a0\u2018\u201c\u2013\u2028",
  ...[
    "$(",
    "@(",
    "@{",
    "${",
    "<#",
    "#>",
    "@'\n",
    "\n'@",
    '@"\n',
    '\n"@',
    "''",
    '""',
    "`\n",
    "&&",
    "2>&1",
    "--%",
    "::",
  ],
  ...["a", "1", "$a", "$_", "$null", " ni w ", ";ni w;", "(ni w)", " git log ", " --output=w "],
];
const ARGUMENTS = [
  ...[
    "a",
    "'b c'",
    '"d$a"',
    "$a",
    "$a/b",
    "${a}b",
    '"$($a)e"',
    "(echo f)",
    "$_",
    "-n",
    "-n1",
    "--",
    "--grep",
    "--a='b c'",
  ],
  ...[
    "'it''s'",
    "a`;b",
    '"`$a`t"',
    "a#b",
    "HEAD~1",
    "a...b",
    "1kb",
    "007",
    "@'\ng\n'@",
    '@"\n$a\n"@',
    "$null",
    "@('h', 'i')",
  ],
  ...["'; ni w; '", '"; ni w; "', "<# ; ni w; #>", "'--output=w'", "$b"],
];
const FRAMES = [
  ...[
    "§",
    "§; §",
    "§ | Out-Null",
    "§ && §",
    "$b = §",
    "(§)",
    '"$(§)"',
    "§ 2>$null # ; ni w",
    "§\n§",
    "@{ k = § }",
  ],
  ...[
    "$a = 'x'; §",
    "$a = 'x', '--output=w'; §",
    "$b = '--'; §",
    "if ($a) { $b = '--' }; §",
    "'y', 'z' | % { § }",
  ],
  ...[
    "foreach ($a in 'p', 'q') { § }",
    "if (1 -eq 2) { § } else { § }",
    "try { § } catch { § }",
    "1 | ? { § }",
  ],
];

const call = fc
  .array(fc.constantFrom(...ARGUMENTS), { maxLength: 3 })
  .map((args) => ["git log", ...args].join(" "));
const framed = (inner) =>
  fc.tuple(fc.constantFrom(...FRAMES), inner).map(([frame, code]) => frame.replaceAll("§", () => code));
const wellFormed = framed(fc.oneof(call, framed(call)));
const marred = fc
  .tuple(
    wellFormed,
    fc.array(fc.tuple(fc.nat(999), fc.constantFrom(...MARKS)), { minLength: 1, maxLength: 3 }),
  )
  .map(([script, marks]) =>
    marks.reduce((text, [place, mark]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + mark + text.slice(at);
    }, script),
  );

function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error.constructor.name !== "Refusal") throw error;
  }
}

const namesIn = ({ kind, parts }) => [
  ...(kind === "command" ? [parts[0].parts.map(({ text }) => text).join("")] : []),
  ...parts.flatMap(namesIn),
];

/** Whether the analysis lists this call. Words are compared as far as they are known. */
const lists = (bash, real) =>
  analyzeShell(bash).commands.some(({ words }) => {
    const end = words.findIndex(({ known }) => !known);
    const sure = words.slice(0, end < 0 ? undefined : end);
    return sure.every(({ text }, at) => text === real[at]) && (end >= 0 || sure.length === real.length);
  });

describe.skipIf(lacks("pwsh"))("real PowerShell", () => {
  const folder = standIns(["git", "npm"], {
    "src/app.ts": "// TODO\n",
    "package.json": "{}",
    "README.md": "# A\n",
  });
  const options = { isPowerShell: true, cwd: folder.project, allow: ["npm test *"] };
  const tried = (scripts, runs) => {
    const cases = scripts.map((script) => ({ script, runs: runs(script) }));
    return folder.inPowerShell(cases).map((result, at) => ({ ...cases[at], ...result }));
  };

  test("finds no command that we do not, and gets no write or other argument past readonly-shell", () => {
    const scripts = [...fc.sample(marred, fuzz(3000, 400)), ...commandsIn("powershell-reads.txt")];
    const results = tried(scripts, (script) => !reasonFor(script, options)).filter(({ parses }) => parses);
    const faults = results.flatMap(({ script, names, runs, calls, wrote }) => {
      const ours = attempt(() => namesIn(parsePowerShell(script)));
      const missed = ours && ["git", "ni"].find((name) => names.includes(name) && !ours.includes(name));
      const wrong = calls.find((real) => {
        const asBash = real.map(shellQuote).join(" ");
        return (
          !lists(readPowerShell(script).bash, real) || reasonFor(asBash, { ...options, isPowerShell: false })
        );
      });
      return missed || (runs && (wrote || wrong)) ? { script, missed, wrote, wrong } : [];
    });
    expect(faults).toEqual([]);
    expect(results.filter(({ calls }) => calls.length > 0).length).toBeGreaterThan(60);
  });

  test("makes no call that the guards which refuse by list do not see", () => {
    const results = tried([...fc.sample(wellFormed, fuzz(400, 40)), "ni w"], () => true);
    const faults = results.flatMap(({ script, parses, calls }) => {
      const bash = parses && attempt(() => powerShellAsBash(script));
      return parses && (bash === undefined || !calls.every((real) => lists(bash, real)))
        ? { script, bash, calls }
        : [];
    });
    expect(faults).toEqual([]);
    expect(results.at(-1).wrote).toBe(true);
  });
});
