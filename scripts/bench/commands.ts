import { fs, path } from "zx";
import { CATALOG } from "../../templates/agents/index.ts";
import { row } from "./measure.ts";
import { cli, type Run, repeatable, repo } from "./repos.ts";

const PROPOSED = ["reviewer", "refuter", "test-writer", "verification", "db-reader", "dep-auditor"];

export function* commandRows(): Generator<string> {
  const inFresh = (...args: string[]) => repeatable(cli(repo(), ...args));
  const inCatalog = (...args: string[]) => repeatable(cli(repo([CATALOG]), ...args));
  yield row("`reviewer`", inFresh("reviewer"), { target: 3.7 });
  const uncached = { argv: [process.execPath, path.resolve("dist/main.cjs"), "reviewer"], cwd: repo() };
  yield row("`reviewer`, without the code cache", repeatable(uncached), { target: 3.7 });
  yield row("`reviewer`, 100 packages", repeatable(cli(repo([], 100), "reviewer")));
  yield row("`reviewer`, 1,000 packages", repeatable(cli(repo([], 1000), "reviewer")));

  const adding: [string, Run] = ["adding it", inFresh(...CATALOG)];
  const stale = inCatalog("update");
  fs.writeFileSync(path.join(stale.cwd, "pnpm-lock.yaml"), "");
  yield row("the whole catalog", adding[1]);
  yield row("`update` of it, to a new stack", stale, { against: adding, target: 2 });
  yield row("`export` of it to Gemini", inCatalog("export", "--to", "gemini"), {
    against: adding,
    target: 2,
  });
  yield row("`remove` of it", inCatalog("remove", ...CATALOG));

  const add = inFresh(...PROPOSED);
  const parts = [add, cli(add.cwd, "check"), cli(add.cwd, "test")];
  yield row("`init --yes`", inFresh("init", "--yes"), {
    against: ["add, `check` and `test`", parts],
    target: 1,
  });

  yield row("`catalog`", inFresh("catalog"));
  yield row("`new`", inFresh("new", "mine", "--description", "Helps. Use when asked."));
  yield row("`edit`", inCatalog("edit", "planner", "--model", "sonnet"));
  yield row("`hook`", inFresh("hook", "protect-secrets"));
  yield row("`chain`", inCatalog("chain", "ship", "planner", "debugger"));
  yield row("`skill`", inFresh("skill"));
  yield row("`show`", inCatalog("show", "debugger"));
}
