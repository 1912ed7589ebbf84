import { runAsProgram } from "./as-programs.ts";
import { captured, type Translation, unseenCode } from "./translation.ts";
import { joinedBy, known, type Output, textOf, type Value } from "./values.ts";

/** .NET's methods, as `type::name` or `.name`, with the cmdlet that does the same to the object and arguments. */
// biome-ignore format: a table
const METHODS: [method: RegExp, cmdlet: string, switches?: string][] = [
  [/(scriptblock|powershell)::create$|\.(invokescript|newscriptblock|addscript|addcommand)$/, "invoke-expression"],
  [/process::start$|processstartinfo::new$/, "start-process"],
  [/directory::delete$|::deletedirectory$/, "remove-item", "-recurse"],
  [/\bdelete(file)?$/, "remove-item"],
  [/\bappend(all\w+|text)$|\.write(line)?$/, "add-content"],
  [/\b(writeall\w+|createtext|openwrite|save)$|file::(create|open|set\w+)$|(writer|filestream)::new$/, "set-content"],
  [/\b(read(all\w+|lines)|openread|opentext)$|streamreader::new$/, "get-content"],
  [/\bcopy(to|file|directory)?$/, "copy-item"],
  [/\bmove(to|file|directory)?$|file::replace$/, "move-item"],
  [/\.downloadfile$/, "invoke-webrequest"],
  [/::get(files|directories|filesystementries)$|::enumeratefiles$/, "get-childitem", "-recurse"],
  [/path::(combine|join)$/, "join-path"],
  [/::getfullpath$|(file|directory)info::new$/, "get-item"],
];

/** Their object is a helper, and not the file or code. */
const ON_ARGUMENTS = /script|command|save|download/;

/** What a method does to files, if it is known to do anything. */
export function runMethod(
  script: Translation,
  dot: string,
  name: string | undefined,
  object: Value[],
  args: Value[][],
): Output | undefined {
  if (name === undefined || (/^invoke(member)?$/.test(name) && !object[0]?.block)) throw unseenCode();
  const isStatic = dot === "::";
  if (/^[gs]etenvironmentvariables?$/.test(name)) {
    const path = [joinedBy("", [known("env:"), ...(args[0] ?? [])])];
    return runAsProgram(script, name[0] === "s" ? "set-content" : "get-content", [path, ...args.slice(1, 2)]);
  }
  const method = `${isStatic ? textOf(object[0])?.toLowerCase() : ""}${dot}${name}`;
  const [, cmdlet, switches] = METHODS.find(([form]) => form.test(method)) ?? [];
  if (!cmdlet) return undefined;
  const operands = isStatic || ON_ARGUMENTS.test(name) ? args : [object, ...args];
  const recurses = switches ?? (name === "delete" && args.length > 0 && !isStatic && "-recurse");
  const given =
    cmdlet === "join-path"
      ? operands
      : operands.slice(0, /^(remove|get)-(item|content)/.test(cmdlet) ? 1 : 2);
  const output = runAsProgram(script, cmdlet, [...given, ...(recurses ? [{ name: recurses }] : [])]);
  if (!/(writer::new|(create|append)text)$/.test(method)) return output;
  // A writer stands for its file.
  captured(script, output);
  return given[0];
}
