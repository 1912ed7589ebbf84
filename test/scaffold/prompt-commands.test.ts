import { expect, test } from "vitest";
import { promptOf } from "../../src/client/frontmatter/split.ts";
import { START_CHECK } from "../../src/client/start-check.ts";
import { judgeShell } from "../../src/hooks/readonly-shell/judge.ts";
import { tryCall } from "../../src/index.ts";
import { CATALOG } from "../../templates/agents/index.ts";
import { lacks } from "../support/needs.ts";
import { inProcess } from "../support/plan.ts";
import { standIns } from "../support/powershell.ts";
import { scratch } from "../support/scratch.ts";
import { commandsInPrompt, STACKS } from "../support/stacks.ts";

const promptIn = (repo, agent) => promptOf(repo.read(`.claude/agents/${agent}.md`));

test("every command in a prompt passes all that init can add, as a PowerShell call", async () => {
  const repo = scratch({ ...STACKS.monorepo.files, ".env": "DATABASE_URL=postgres://a:b@db/app\n" });
  await inProcess(repo).add(...CATALOG);
  const rules = ["protect-branch", "package-manager", "protect-generated", "ask-before-deploy"];
  const additions = [
    ...["block-destructive", "protect-secrets"].map((hook) => ["hook", hook]),
    ...rules.map((rule) => ["rule", rule]),
  ];
  for (const args of additions) expect((await repo.cli(args)).exitCode, args.join(" ")).toBe(0);
  const withShell = CATALOG.filter((agent) =>
    /^tools:.*Bash, PowerShell/m.test(repo.read(`.claude/agents/${agent}.md`)),
  );
  expect(withShell).toHaveLength(11);
  for (const agent of withShell) {
    const described =
      agent === "db-reader" ? ["@'\nBEGIN READ ONLY; SELECT 1;\n'@ | psql -X $env:DATABASE_URL"] : [];
    const command = [...commandsInPrompt(promptIn(repo, agent)), ...described].join("\n");
    const { outcome, reason } = await tryCall({ agent, tool: "PowerShell", command }, { dir: repo.project });
    expect(outcome, reason).toBe("pass");
  }
});

test.skipIf(lacks("pwsh"))(
  "in every stack, each gives its program the same arguments in PowerShell as in Bash",
  async () => {
    const commands = new Set();
    for (const { files } of Object.values(STACKS)) {
      const repo = scratch(files);
      await inProcess(repo).add("verification", "dep-auditor", ...(commands.size === 0 ? CATALOG : []));
      for (const agent of CATALOG.filter((each) => repo.exists(`.claude/agents/${each}.md`))) {
        const path = `.claude/hooks/agents/${agent}/readonly-shell.json`;
        for (const command of commandsInPrompt(promptIn(repo, agent))) {
          commands.add(command);
          const call = { tool: "PowerShell", input: { command }, cwd: repo.project };
          if (repo.exists(path))
            expect(
              judgeShell(call, { readers: true, ...JSON.parse(repo.read(path)).policy }),
            ).toBeUndefined();
        }
      }
    }
    const scripts = [...commands];
    const programs = scripts.flatMap((script) =>
      script
        .replace(/^\(|\)$/g, "")
        .split(" && ")
        .map((part) => part.split(" ")[0]),
    );
    const folders = scripts.flatMap((script) => /^\(cd '?(.+?)'? &&/.exec(script)?.[1] ?? []);
    const folder = standIns(
      programs.filter((name) => name !== "cd"),
      Object.fromEntries(folders.map((name) => [`${name}/keep`, ""])),
    );
    const results = folder.inPowerShell(scripts.map((script) => ({ script, runs: true })));
    for (const [at, script] of scripts.entries()) {
      expect(results[at].calls, script).toEqual(folder.callsInBash(script));
      expect(results[at].calls, script).not.toEqual([]);
    }
  },
);

test.skipIf(lacks("pwsh"))("the start-up check fails in PowerShell, where ls is a cmdlet", () => {
  const script = `Set-Alias ls Get-ChildItem; ${START_CHECK.command}; git $?`;
  expect(standIns(["git"]).inPowerShell([{ script, runs: true }])[0].calls).toEqual([["git", "False"]]);
});
