import { shellQuote } from "../../../core/shell-quote.ts";
import { listOf, tableAt, textsIn } from "../formats.ts";
import { type Entry, literalWords, type Runner, reader, type Script, withPlaceholders } from "./runner.ts";

/** They install into an environment of their own, which is no change to the repo or the machine. */
const withoutInstalls = (lines: string[]) => lines.filter((line) => !/\bpip3? (un)?install\b/.test(line));

/** An environment's commands. A line such as `lint: flake8` is only for those of that name. */
function commandsOf(env: string, ...sections: unknown[]): Script {
  const settings = Object.assign({}, ...sections.map((section) => tableAt(section)));
  // Without its version, a factor is also found in `py{311,312}`.
  const stems = env.split("-").map((factor) => factor.replace(/[\d.]+$/, ""));
  const lines = ["commands_pre", "commands", "commands_post"]
    .flatMap((key) => listOf(settings[key]))
    .flatMap((line) => {
      if (typeof line !== "string") return textsIn(line).map(shellQuote).join(" ");
      const [, factors, command = line] = /^([\w{},!.-]+): +(.*)/.exec(line) ?? [];
      return !factors || [...stems, "!"].some((stem) => factors.includes(stem))
        ? command.replace(/^[-!] */, "")
        : [];
    });
  return { run: withoutInstalls(lines.map(withPlaceholders)) };
}

/** One that tests under a version of Python, such as `py312`, `3.12` or `py312-django5`. */
export const VERSION_ENV = /^((py){1,2}\d[\d.]*|\d\.\d+)(-|$)/;
const MAX_ENVS = 24;

/** The names in `py{311,312}-django5, lint`. */
function envsIn(list: string): string[] {
  const names = list.match(/(?:\{[^{}]*\}|[^\s,{}])+/g) ?? [];
  return names.flatMap((name) =>
    name
      .split(/\{(.*?)\}/)
      .reduce(
        (starts, part) =>
          starts.flatMap((start) => part.split(",").map((end) => start + end.trim())).slice(0, MAX_ENVS),
        [""],
      ),
  );
}

export const tox: Runner = {
  name: "tox",
  isIsolated: true,
  read: reader(["tox.ini", "tox.toml", "pyproject.toml"], (folder, file) => {
    const parsed = folder.parsed(file, file === "tox.ini" ? "INI" : "TOML");
    const config = file === "pyproject.toml" ? tableAt(parsed, "tool", "tox") : parsed;
    const base = config.testenv ?? config.env_run_base;
    const sections = Object.entries(config).filter(([name]) => name.startsWith("testenv:"));
    const named = [...sections, ...Object.entries(tableAt(config, "env"))].flatMap(([heading, section]) =>
      envsIn(heading.replace("testenv:", "")).map((env) => [env, section] as const),
    );
    const { envlist, env_list } = { ...config, ...tableAt(config, "tox") };
    const versions = envsIn(textsIn(envlist ?? env_list).join()).filter((env) => VERSION_ENV.test(env));
    const listed = ["py", ...versions.slice(0, MAX_ENVS)].map((env) => [env, {}] as const);
    const scripts = [...new Map<string, unknown>([...listed, ...named])]
      .map(([env, section]): [string, Script] => [env, commandsOf(env, base, section)])
      .filter(([, { run }]) => run.length > 0);
    return scripts.length > 0 ? scripts : undefined;
  }),
  spellings: (env, folder) => {
    const forms = [`tox -e ${env}`, `tox run -e ${env}`];
    const through = (start: string) => forms.map((form) => `${start} ${form}`);
    if (folder.has("uv.lock")) return [...through("uv run"), ...forms];
    return [...forms, ...through(folder.has("poetry.lock") ? "poetry run" : "python -m")];
  },
};

/** A noxfile is a program: this reads the literal words of each function's `session.run` calls. */
export const nox: Runner = {
  name: "nox",
  isIsolated: true,
  read: reader(["noxfile.py"], (folder, file) => {
    const parts = folder
      .read(file)
      .replace(/^ *#.*/gm, "")
      .split(/^def /m);
    return parts.slice(1).flatMap((body, at) => {
      const own = /^\w*/.exec(body)?.[0] ?? "";
      // Each decorator makes a session of the function.
      const sessions = (parts[at] ?? "")
        .split(/^@/m)
        .slice(1)
        .filter((decorator) => /^(nox\.|nox_\w+\.)?session\b/.test(decorator))
        .map((decorator) => /\bname *= *["']([\w-]+)/.exec(decorator)?.[1] ?? own);
      const calls = [...body.matchAll(/\.run(?:_always)?\(([^()]*)/g)].map(([, args = ""]) =>
        literalWords(args),
      );
      const needs = [...body.matchAll(/\.notify\(["']([\w-]+)|\b(\w+)\(\s*session\b/g)].flatMap(
        ([, session, helper]) => session ?? `${helper}()`,
      );
      return [`${own}()`, ...sessions].map((name): Entry => [name, { run: withoutInstalls(calls), needs }]);
    });
  }),
  spellings: (session, folder) => [
    ...["-s", "--session", "-e"].map((option) => `nox ${option} ${session}`),
    `nox -s ${session}-3.*`,
    `${folder.has("uv.lock") ? "uv run" : "python -m"} nox -s ${session}`,
  ],
};
