import { blocks } from "../../inspect/guards.ts";
import type { Mishandling } from "../../inspect/script/facts.ts";
import { shebangOf } from "../../inspect/script/script-text.ts";
import { Simulation } from "../../inspect/script/simulate.ts";
import type { Flaw, Rule } from "../rule.ts";

const BREAKS =
  "A call that holds a quote, a backslash or a line break is then no longer valid JSON, and goes unchecked.";
const USE_PRINTF = "Pass it on with `printf '%s' \"$input\"`.";

const FLAWS: Record<Mishandling["how"], Flaw> = {
  echo: {
    message: `This shell's \`echo\` turns the backslash escapes in the input into other characters. ${BREAKS}`,
    fix: USE_PRINTF,
  },
  escapes: {
    message: `The backslash escapes in the input are expanded before it is parsed. ${BREAKS}`,
    fix: USE_PRINTF,
  },
  format: {
    message: `The input is given to \`printf\` as its format, which expands each backslash and \`%\`. ${BREAKS}`,
    fix: USE_PRINTF,
  },
  read: {
    message: `\`read\` without \`-r\` drops the backslashes from the input. ${BREAKS}`,
    fix: "Write `input=$(cat)`.",
  },
  rewritten: {
    message: `The input's backslashes or quotes are altered before it is parsed. ${BREAKS}`,
    fix: "Parse it as it comes, and change the values afterwards.",
  },
  edited: {
    message:
      "The input is edited as text before it is parsed. The edit also hits what a call holds, which is then judged in another form, or is no longer valid JSON.",
    fix: "Parse it as it comes, and change the values afterwards.",
  },
  evaluated: {
    message:
      "The input is read as a Python literal. One `true`, `false` or `null` in it makes that fail, and the call goes unchecked.",
    fix: "Parse it with `json.loads`.",
  },
  unquoted: {
    message:
      "The input is expanded without quotes, so the shell joins its runs of spaces and turns each `*` in it into file names. The hook then judges another text than the call's.",
    fix: USE_PRINTF,
  },
  truncated: {
    message:
      "Only the start of the input is parsed. A longer call is no longer valid JSON, and goes unchecked.",
    fix: "Read all of it.",
  },
  "in-code": {
    message: `The input is pasted into another program's code, which reads its quotes and backslash escapes as its own. ${BREAKS}`,
    fix: "Pipe it to that program's stdin.",
  },
  "cut-at-quote": {
    message:
      'The value is cut out of the JSON with a pattern that ends at its first double quote, comma or brace. In `echo "a" && b`, the hook never sees `b`.',
    fix: "Parse the input with jq, Python or Node.",
  },
};

export const inputMangled: Rule = {
  name: "input-mangled",
  severity: "warning",
  summary: "A hook changes its input before parsing it, or cuts a value out with a pattern.",
  *hook(hook) {
    for (const { mishandlings, inputReads, interpreter, source, place } of hook.programs) {
      const expandsEscapes = /^(da|z)?sh$/.test(interpreter ?? shebangOf(source) ?? "sh");
      const reported = new Set<string>();
      for (const { how, at, path } of mishandlings) {
        if ((how === "echo" && !expandsEscapes) || reported.has(how)) continue;
        reported.add(how);
        const isLastResort = new Simulation({}).takes(path) === false;
        const judgesText = () =>
          blocks(hook) &&
          inputReads.some(({ path }) => /^(command|content|new_string|prompt)$/.test(path.at(-1) ?? ""));
        const matters = how !== "unquoted" || judgesText();
        yield { ...place(at), ...FLAWS[how], severity: matters && !isLastResort ? "warning" : "info" };
      }
    }
  },
};
