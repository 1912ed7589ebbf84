// The runners whose scripts stand in a program, of which only the literal parts can be read.
import { type Entry, literalWords, type Runner, reader } from "./runner.ts";

/** Each function that holds aliases, or a list of them in place. */
const MIX_ALIASES = /^( *)defp? \w*aliases\b[\s\S]*?(^\1end\b|(?![\s\S]))|aliases: *\[[\s\S]*/gm;
/** A step is a task in quotes, or a function. */
const MIX_STEP = /"((?:[^"\\]|\\.)*)"|&[\w.(]+|\bfn\b|\b[a-z_]\w*\(/g;

/** An alias can stand in for a task of Mix's own, such as `test`. */
export const mixAliases: Runner = {
  name: "mix",
  takesNoArguments: true,
  read: reader(["mix.exs"], (folder, file) => {
    const text = folder.read(file).replace(/^ *#.*/gm, "");
    const code = text.match(MIX_ALIASES)?.join("\n") ?? "";
    const aliases = code.matchAll(/(?<![\w.-])([\w.-]+)"?:\s*(\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*|"[^"\n]*")/g);
    return [...aliases].map(([, name = "", steps = ""]) => {
      const tasks = [...steps.matchAll(MIX_STEP)].map(([, step = "run"]) => step.replaceAll('\\"', '"'));
      return [name, { run: tasks.map((step) => `mix ${step}`.replace(/^mix cmd /, "")) }];
    });
  }),
  spellings: (alias) => [`mix ${alias}`],
};

/** A target is an exported function, and is called in any case. */
export const mage: Runner = {
  name: "mage",
  takesNoArguments: true,
  read: reader(["magefile.go", "Magefile.go", "mage.go"], (folder, file) => {
    const functions = folder
      .read(file)
      .replace(/^\s*\/\/.*/gm, "")
      .split(/^func /m)
      .slice(1);
    const keyOf = (name: string) => (/^[A-Z]/.test(name) ? name.toLowerCase() : `${name}()`);
    return functions.map((body): Entry => {
      const calls = body.matchAll(/\b(?:Run|Output|Exec|Command)\w*\(([^()]*)/g);
      const run = [...calls].map(([, args = ""]) => literalWords(args));
      const [name = "", ...named] = body.replace(/"[^"\n]*"/g, "").match(/(?<![\w.])\w+/g) ?? [];
      return [body[0] === "(" ? `${name}()` : keyOf(name), { run, needs: named.map(keyOf) }];
    });
  }),
  spellings: (target) => [`mage ${target}`, `mage -v ${target}`],
};
