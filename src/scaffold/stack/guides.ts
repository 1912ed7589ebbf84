import { join, posix } from "node:path";
import { normalizedText } from "../../core/exact-text.ts";
import { textIfReadable } from "../../core/read-text.ts";
import { analyzeShell } from "../../programs/analyze.ts";
import type { CiCommand } from "./ci.ts";
import type { Folder } from "./folder.ts";

const FOR_CONTRIBUTORS = /^(contributing|develop(ment|ing|ers?)|hacking|testing)\.(md|rst)$/i;
/** The surest first. Of a README only some sections count, as the rest is about its users' projects. */
const GUIDES: { home: string; names: RegExp; sections?: RegExp; origin?: CiCommand["origin"] }[] = [
  { home: ".", names: /^CLAUDE\.md$/, origin: "guide for agents" },
  { home: ".claude", names: /^CLAUDE\.md$/, origin: "guide for agents" },
  { home: ".", names: /^AGENTS\.md$/, origin: "guide for agents" },
  { home: ".github", names: /^copilot-instructions\.md$/ },
  { home: ".", names: FOR_CONTRIBUTORS },
  { home: ".github", names: FOR_CONTRIBUTORS },
  { home: "docs", names: /^contributing\.(md|rst)$/i },
  {
    home: ".",
    names: /^readme\.(md|rst)$/i,
    sections: /^#+ .*\b(tests?|testing|develop\w*|contribut\w*)\b/i,
  },
];
const MAX_LINES = 40;
/** One command of plain words, perhaps in quotes, after a prompt, or before a comment or Xcode's log filter. */
const PLAIN_LINE =
  /^\s*(?:\$\s+)?([\w.](?:[\w./:=, -]|'[\w./:=, ()&-]*'|"[\w./:=, ()&-]*")*)(?:#.*|\| *xc\w+.*)?$/;
const UNDERLINED = /^(\w.*)\n[=~^-]{3,} *$/gm;
/** It opens a part on tests, under whatever heading. */
const LEADS_TO_TESTS = /^(to )?run (all |the |unit )*test(s| suite)\b.*:\s*$/i;
const WARNS = /\b(never|not|don.t|avoid|instead|deprecated)\b/i;
const ABOUT_TESTS = /test|spec|\b(rake|tox|nox|phpunit|pest|check)\b/;

/** One in quotes is a container's. */
const CD = /^[^"']*?\bcd\s+(?:\.\.?\/(?=\w))?([^\s&;]*?)\/?(?![^\s&;])\s*(?:&&|;)?(.*)/;

/** A line of code, and the folder where it runs. A guide's every `cd` is meant from the root. */
function located(code: string, folder: string): { code: string; folder: string } {
  const [, path = folder, rest = code] = CD.exec(code) ?? [];
  return { code: rest, folder: path };
}

/** The lines of a guide's code, as far as it does not warn of them. */
function codeIn(guide: string, sections?: RegExp) {
  const code: ReturnType<typeof located>[] = [];
  let [isBlock, folder, counts] = [false, "", !sections];
  const text = normalizedText(guide).replaceAll("\u00A0", " ").replaceAll("\r", "\n");
  for (const line of text.replaceAll(" \\\n", " ").replace(UNDERLINED, "# $1").split("\n")) {
    const isFence = /^\s*```/.test(line);
    if (isFence) isBlock = !isBlock;
    const isCode = !isFence && (isBlock || /^( {3}|\t)[^`]*$/.test(line));
    if (line.trim()) folder = isCode ? located(line, folder).folder : "";
    if (sections && !isBlock && /^#+ /.test(line)) counts = sections.test(line);
    counts ||= LEADS_TO_TESTS.test(line);
    if (!counts || isFence || WARNS.test(line)) continue;
    const parts = isCode ? [line] : line.split(/`+/).filter((_, at) => at % 2 === 1);
    code.push(...parts.map((part) => located(part, folder)));
  }
  return code;
}

/** The commands about tests in the repo's instructions for agents and contributors. These are prose, so none is ever at fault. */
export function guideCommands(root: Folder): CiCommand[] {
  return GUIDES.flatMap(({ home, names, sections, origin = "guide" }) =>
    (root.glob(home)[0]?.matching(names) ?? []).flatMap((name) => {
      const file = posix.join(home, name);
      return codeIn(textIfReadable(join(root.absolute, file)) ?? "", sections)
        .map(({ code, folder }) => ({ line: PLAIN_LINE.exec(code)?.[1] ?? "", folder }))
        .filter(({ line }) => ABOUT_TESTS.test(line))
        .slice(0, MAX_LINES)
        .flatMap(({ line, folder }) =>
          analyzeShell(line).commands.map((command) => ({ command, file, folder, origin })),
        );
    }),
  );
}
