// OpenCode's patterns know only `*`, which also matches `/`, and `?`.

export type Rule = [pattern: string, action: "ask" | "allow" | "deny"];

/** While a glob is rewritten, this stands for a `*` that may cross folders. */
const DEEP = "\0";
const ANY_FILE = /(^|\/)\*\*\/\*(?!\*)/;
const MAX_FORMS = 64;

/** Every way to read the first `{a,b}` or `**` folder of a glob, and so on through the rest. */
function expand(glob: string): string[] | undefined {
  let forms = [glob];
  for (let before = ""; before !== forms.join("\n"); ) {
    before = forms.join("\n");
    forms = forms.flatMap((form) => {
      const braces = /\{([^{}]*,[^{}]*)\}/.exec(form);
      if (braces?.[1]) return braces[1].split(",").map((choice) => form.replace(braces[0], () => choice));
      if (ANY_FILE.test(form)) return form.replace(ANY_FILE, `$1${DEEP}`);
      if (/(^|\/)\*\*\//.test(form))
        return ["$1", `$1${DEEP}/`].map((to) => form.replace(/(^|\/)\*\*\//, to));
      return form.replace(/(^|\/)\*\*$/, `$1${DEEP}`);
    });
    if (forms.length > MAX_FORMS) return undefined;
  }
  return forms.some((form) => /[?[\]{}\\|]|[*\0+@!]\(|\*\*| \*$/.test(form)) ? undefined : forms;
}

const wildcard = (form: string) => form.replaceAll(DEEP, "*");
const isRelative = (glob: string) => !/^(~|\/\/|\$HOME)|(^|\/)\.\.(\/|$)/.test(glob) && !glob.includes(DEEP);

/** Rules that let through no path that the glob does not. Undefined if there are none to be had. */
export function grantingRules(glob: string): Rule[] | undefined {
  if (!isRelative(glob)) return undefined;
  const path = glob.replace(/^\.?\//, "");
  const namesFolder = /(^|\/)[^/*?]*$/.test(path);
  const readings = [
    ...(/(^|\/)$/.test(path) ? [] : [path]),
    ...(namesFolder ? [`${path.replace(/(?<=[^/])$/, "/")}**`] : []),
  ];
  const forms = readings.map(expand);
  if (forms.includes(undefined)) return undefined;
  return forms.flat().flatMap((form = ""): Rule[] => {
    // Each plain `*` is followed by a rule that takes back the paths in which it crossed a folder.
    const crossings = [...form.matchAll(/\*/g)].map(
      ({ index }) => `${form.slice(0, index)}*/${form.slice(index)}`,
    );
    return [[wildcard(form), "ask"], ...crossings.map((crossed): Rule => [wildcard(crossed), "deny"])];
  });
}

/** Rules that stop every path that the glob covers when read as in .gitignore. */
export function coveringRules(glob: string): Rule[] | undefined {
  if (!isRelative(glob)) return undefined;
  const path = glob.replace(/^\.?\//, "").replace(/\/$/, "") || "**";
  const forms = expand(/\/./.test(glob) ? path : `**/${path}`);
  return forms?.flatMap((form): Rule[] => [
    [wildcard(form.replace(/\/\0$/, "")), "deny"],
    [`${wildcard(form.replace(/\/\0$/, ""))}/*`, "deny"],
  ]);
}

/** As a map in which the last rule that matches still wins. */
export function ruleMap(rules: Rule[]): Map<string, string> {
  const map = new Map<string, string>();
  for (const [pattern, action] of rules) {
    map.delete(pattern);
    map.set(pattern, action);
  }
  return map;
}
