import { path } from "zx";
import { shellQuote } from "../../src/core/shell-quote.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { type Comparison, row } from "./measure.ts";
import { type Run, repo } from "./repos.ts";
import { fullyGuarded, parserAlone, SESSION_GUARDS, shellCall, withScript } from "./wired.ts";

const REVIEWER = "code-reviewer";
const PIPELINE = "git diff main...HEAD -- src | head -200";
const LOOP = 'for f in $(git diff --name-only); do wc -l "$f"; done';
const PEER = `node ${shellQuote(path.resolve("test/node_modules/.bin/cc-safety-net"))} hook --coding-cli`;

function besidePeer(name: string, run: Run, more: Comparison = {}): string {
  return row(name, run, { against: ["cc-safety-net", { ...run, argv: ["/bin/sh", "-c", PEER] }], ...more });
}

export function* hookRows(): Generator<string> {
  const guarded = shellCall(fullyGuarded(), REVIEWER);
  for (const [name, command] of Object.entries({ "a pipeline": PIPELINE, "a loop": LOOP })) {
    yield besidePeer(`three guards and 50 rules, ${name}`, guarded(command), { target: 0.5 });
    yield besidePeer("the same, CPU time", guarded(command), { target: 0.5, clock: "cpu" });
  }
  yield besidePeer("three guards", shellCall(repo([["reviewer"], ...SESSION_GUARDS]), REVIEWER)(PIPELINE));
  const catalog = repo([CATALOG]);
  yield besidePeer("readonly-shell alone", shellCall(catalog, REVIEWER)(PIPELINE));
  const loop = { agent: REVIEWER, input: { command: LOOP } };
  yield besidePeer("floor: a script that only parses the loop", withScript(parserAlone(), loop));
  yield row("a call that no guard concerns", shellCall(catalog)("npm test"), { target: 1.25 });
  yield row("the same, by an agent without guards", shellCall(catalog, "Explore")("ls"), { target: 1.25 });
  yield row("floor: an empty script", withScript("", loop));
}
