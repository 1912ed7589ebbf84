import type { Node } from "../../shell/powershell/syntax.ts";
import { runCommand } from "./commands.ts";
import { evaluate, valuesOf } from "./expressions.ts";
import {
  branch,
  captured,
  define,
  display,
  enclosed,
  ONCE,
  REPEATED,
  redirected,
  spend,
  type Translation,
} from "./translation.ts";
import { asPath, bracketsAsWildcards, type Output, textOf, untold, type Value } from "./values.ts";
import { assign, setVariable } from "./variables.ts";

/** Writes out the statements, and gives what they print. */
export function runBody(script: Translation, { parts }: Pick<Node, "parts">): Value[] {
  script.depth++;
  const printed = parts.flatMap((part) => {
    script.statement = part;
    const output = run(script, part);
    if (part.kind === "assignment") return [];
    if (typeof output === "string") script.lines.push(output);
    else display(script, output);
    return typeof output === "string" ? untold() : output;
  });
  script.depth--;
  return script.proof ? [untold()] : printed;
}

/** Each known item gets a turn of its own, so that the body is judged with that very value. */
export function runForEach(script: Translation, name: string, items: Value[], body: Node): Value[] {
  return (items.length > 0 ? items : [untold()]).flatMap((item) =>
    branch(script, textOf(item) === undefined ? REPEATED : ONCE, () => {
      setVariable(script, name, [item]);
      return runBody(script, body);
    }),
  );
}

function runControl(script: Translation, node: Node): Output {
  const { text: keyword, parts } = node;
  const [first, items, body] = parts;
  if (first && (keyword === "function" || keyword === "filter")) {
    define(script, textOf(valuesOf(script, first)[0])?.replace(/^\w+:/, "") ?? "", node);
    return [];
  }
  if (keyword === "param") return [];
  if (keyword === "foreach" && first && items && body)
    return runForEach(script, first.text, valuesOf(script, items), body);
  if (keyword === "switch" && items && /^-f/i.test(first?.parts[0]?.text ?? "") && !script.proof)
    script.lines.push(
      `cat ${valuesOf(script, items)
        .map((file) => asPath(file))
        .join(" ")}`,
    );
  const loops = ["while", "for", "do"].includes(keyword);
  const runParts = () =>
    parts.flatMap((part) => {
      if (part.kind !== "block") {
        const values = valuesOf(script, part);
        if (keyword === "throw") display(script, values);
        return keyword === "return" ? values : [];
      }
      return branch(script, loops ? REPEATED : ONCE, () => {
        // These clauses have a `$_` of their own.
        if (["switch", "try", "trap"].includes(keyword) && (script.proof || keyword === "switch"))
          script.variables.delete("_");
        return runBody(script, part);
      });
    });
  // The second round sees what the first has set.
  if (loops && !script.proof) runParts();
  const printed = runParts();
  return script.proof ? [untold()] : printed;
}

function runRedirect(script: Translation, { text, parts: [stage, file] }: Node, input?: Output): Output {
  const output = run(script, stage as Node, input);
  if (!file) return typeof output === "string" ? `${output} 2>&1` : output;
  const [path] = valuesOf(script, file);
  const isOutput = !/^[2-6]/.test(text);
  if (!path && typeof output !== "string") return isOutput ? [] : output;
  const operator = `${isOutput ? "" : 2}${text.replace(/^[^>]/, "")}`;
  for (const other of bracketsAsWildcards(path ? [path] : []))
    script.lines.push(redirected(script, [], operator, asPath(other)));
  return redirected(script, output, operator, path ? asPath(path) : "/dev/null");
}

function runPipeline(script: Translation, { text, parts }: Node): Output {
  if (text === "|")
    return parts.reduce<Output | undefined>((input, stage) => run(script, stage, input), undefined) ?? [];
  enclosed(script, "{", `} ${text}`, () => runBody(script, { parts: parts.slice(0, 1) }));
  branch(script, ["{", "}"], () => runBody(script, { parts: parts.slice(1) }));
  return [untold()];
}

export function run(script: Translation, node: Node, input?: Output): Output {
  spend(script, 1);
  const [only, second] = node.parts;
  switch (node.kind) {
    case "command":
      return runCommand(script, node, input);
    case "redirect":
      return runRedirect(script, node, input);
    case "pipeline":
      return runPipeline(script, node);
    case "control":
      return runControl(script, node);
    case "assignment":
      return assign(script, node);
    case "group":
      return only && !second
        ? run(script, only)
        : node.parts.flatMap((part) => captured(script, run(script, part)));
    default:
      return evaluate(script, node);
  }
}
