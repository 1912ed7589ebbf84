import { dirname, extname, join } from "node:path";
import { readJsonDocument } from "../../client/json-file.ts";
import { groupBy } from "../../core/group-by.ts";
import type { Facts } from "../../inspect/script/facts.ts";
import { shebangOf } from "../../inspect/script/script-text.ts";
import type { Rule } from "../rule.ts";

/** The `type` of the nearest package.json. */
function packageType(path: string): unknown {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const { data, fault } = readJsonDocument(join(folder, "package.json"));
    if (fault?.code !== "missing" || folder === dirname(folder)) return data.type;
  }
}

type Use = Facts["moduleUses"][number];

/** How a file is loaded, and why. With no `type`, Node looks at the syntax, and tsx makes it CommonJS. */
function loadingOf(
  path: string,
  uses: Use[],
  runner: string,
): { type: Use["type"]; why: string } | undefined {
  const [, mark] = /\.([cm]?)[jt]s$/.exec(path) ?? [];
  if (mark === undefined) return undefined;
  if (mark) return { type: mark === "m" ? "module" : "commonjs", why: `its name ends in ${extname(path)}` };
  const type = packageType(path);
  if (type === "module" || type === "commonjs")
    return { type, why: `package.json has \`"type": "${type}"\`` };
  if (runner === "tsx") return { type: "commonjs", why: 'no package.json has `"type": "module"`' };
  const syntax = uses.find((use) => use.type === "module");
  return syntax && { type: "module", why: `it also uses \`${syntax.name}\`` };
}

export const moduleType: Rule = {
  name: "module-type",
  severity: "error",
  summary: "A Node script whose `require`, `import` or `await` does not suit how Node loads it.",
  *hook({ scripts, programs, command, args = [] }) {
    for (const { text, interpreter } of scripts) {
      const named = interpreter ?? shebangOf(text) ?? "";
      const program = programs.find(({ source }) => source === text);
      if (!program || !/^(node(js)?|tsx)$/.test(named)) continue;
      const start = [command, ...args, /^#!.*/.exec(text)?.[0]].join(" ");
      const runner = named === "tsx" || /[ =]tsx\b/.test(start) ? "tsx" : "node";
      // Another loader has rules of its own.
      if (runner === "node" && /ts-node|--(experimental-)?(loader|default-type)|register\b/.test(start))
        continue;
      for (const [path, uses] of groupBy(
        program.moduleUses.slice(0, 100),
        ({ at }) => program.place(at).path,
      )) {
        const { type, why } = loadingOf(path, uses, runner) ?? {};
        // tsx turns all of a module's syntax into CommonJS, but for a top-level `await`.
        const use = uses.find(
          (one) => one.type !== type && (runner === "node" || type === "module" || one.name === "await"),
        );
        if (!type || !use) continue;
        const ending = path.endsWith("ts") ? "ts" : "js";
        const other = use.name === "await" ? "move it into an async function" : "use `require`";
        yield {
          ...program.place(use.at),
          message: `The script uses ${use.name === "await" ? "a top-level " : ""}\`${use.name}\`, but ${why}, so Node loads it as ${type === "module" ? "an ES module" : "CommonJS"}. It crashes before it checks anything, and a crash does not block.`,
          fix:
            type === "module"
              ? `Rename it to .c${ending}, or use \`import\`.`
              : `Rename it to .m${ending}, or ${other}.`,
        };
      }
    }
  },
};
