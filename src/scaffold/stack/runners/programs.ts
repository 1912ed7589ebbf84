// The runners whose scripts stand in a program, of which only the literal parts can be read.
import { unique } from "../toolchain.ts";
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

/** A target is an exported function, or a namespace's method as in `test:unit`, and is called in any case. */
export const mage: Runner = {
  name: "mage",
  takesNoArguments: true,
  read: reader(["magefile.go", "Magefile.go", "mage.go"], (folder, file) => {
    const code = folder.read(file).replace(/^\s*\/\/.*/gm, "");
    const namespaces = [...code.matchAll(/(\w+)\s+mg\.Namespace\b/g)].map(([, name]) => name);
    const keyOf = (name: string) => {
      const [owner = "", method] = name.split(/\W+/);
      if (method && namespaces.includes(owner))
        return /^[A-Z]/.test(method) ? `${owner}:${method}`.toLowerCase() : `${owner}.${method}()`;
      return /^[A-Z]/.test(owner) ? owner.toLowerCase() : `${owner}()`;
    };
    const functions = code.split(/^func /m).slice(1);
    return functions.map((body): Entry => {
      const calls = body.matchAll(/\b(?:[Rr]un|Output|[Ee]xec|Command)\w*\(([^()]*)/g);
      const run = [...calls].map(([, args = ""]) => literalWords(args));
      const [head = "", owner, name = ""] = /^(?:\((?:\w+ )?\*?(\w+)\) *)?(\w*)/.exec(body) ?? [];
      const rest = body.slice(head.length).replace(/"[^"\n]*"/g, "");
      // A method is called as `Test.Unit` or `Test{}.Unit`, or through its receiver.
      const named = rest.match(/(?<![\w.])\w+(?:(?:\{\}\)?)?\.\w+)?/g) ?? [];
      const siblings = named.map((each) => each.replace(/^\w+(?=\.)/, owner ?? "$&"));
      const key = !owner
        ? keyOf(name)
        : namespaces.includes(owner)
          ? keyOf(`${owner}.${name}`)
          : `${owner}.${name}()`;
      return [key, { run, needs: unique([...named, ...siblings].map(keyOf)) }];
    });
  }),
  spellings: (target) => [`mage ${target}`, `mage -v ${target}`],
};
