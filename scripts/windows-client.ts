// Runs Claude Code for Windows under Wine, against a scripted model, and shows that the reviewer is held while
// the main session works. docs/windows.md says what it needs.
import { parseArgs } from "node:util";
import { $, fs, os, path } from "zx";
import { shellQuote } from "../src/core/shell-quote.ts";
import { type CallResult, delegate } from "../src/harness/live/script.ts";
import { runSession } from "../src/harness/live/session.ts";

const USAGE =
  "Usage: npm run windows -- --client claude.exe --node FOLDER --pwsh FOLDER [--wine PROGRAM] [--live]";
const text = { type: "string" } as const;
const { client, node, pwsh, wine, live } = parseArgs({
  options: {
    client: text,
    node: text,
    pwsh: text,
    wine: { ...text, default: "wine" },
    live: { type: "boolean" },
  },
}).values;
if (!client || !node || !pwsh) throw new Error(USAGE);

const onDriveZ = (file: string) => `Z:${path.resolve(file).replaceAll("/", "\\")}`;
const scratch = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), "windows-client-")));
const [home, project] = [`${scratch}/home`, `${scratch}/prefix/drive_c/work/my app`];
const env = {
  PATH: process.env.PATH,
  HOME: home,
  LANG: "C.UTF-8",
  WINEPREFIX: `${scratch}/prefix`,
  WINEDEBUG: "-all",
  // Wine's own powershell.exe runs nothing and exits 0, so the real one must be found first.
  WINEPATH: [node, pwsh].map(onDriveZ).join(";"),
  CLAUDE_CONFIG_DIR: onDriveZ(home),
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
};

/** A Linux program that runs a Windows one. Wine gives that no working pipe, and Debian's build aborts on TMPDIR. */
async function underWine(name: string, ...command: string[]): Promise<string> {
  const line = `${[wine, ...command].map(shellQuote).join(" ")} "$@" >~/output 2>~/errors </dev/null`;
  const start = `unset TMPDIR CLAUDE_CODE_TMPDIR TEMP TMP; export CLAUDE_CONFIG_DIR=${shellQuote(env.CLAUDE_CONFIG_DIR)}`;
  const file = path.join(scratch, name);
  await fs.writeFile(file, `#!/bin/sh\n${start}\n${line}\nstatus=$?; cat ~/output; exit $status\n`, {
    mode: 0o755,
  });
  return file;
}

const shell = (command: string) => ({ name: "PowerShell", input: { command } });
const has = (file: string) => fs.existsSync(path.join(project, file));
const isHeld = (result?: CallResult) => result?.isError === true && result.text.includes("readonly-shell");

async function show(client: string): Promise<boolean> {
  await fs.ensureDir(home);
  const createAgent = await underWine("create-agent", "node.exe", onDriveZ("dist/cli.cjs"));
  await $({ env, cwd: scratch })`${await underWine("boot", "wineboot")}`;
  await fs.outputFile(`${project}/notes.txt`, "first line\n");
  const inProject = $({ env, cwd: project, verbose: true });
  await inProject`${createAgent} reviewer`;

  const reviews = [
    "Get-Content notes.txt",
    "Set-Content reviewer.txt x",
    "Remove-Item C:\\work\\'my app'\\notes.txt",
  ];
  const { main } = await runSession({
    client: await underWine("claude", client),
    cwd: project,
    home,
    trusted: ["C:/work/my app"],
    env: { ...env, CLAUDE_CONFIG_DIR: undefined },
    args: ["--allowedTools", "PowerShell,Write,Agent"],
    timeout: 600_000,
    steps: [
      shell("Set-Content before.txt x"),
      delegate("code-reviewer", reviews.map(shell)),
      { name: "Write", input: { file_path: "C:\\work\\my app\\after.txt", content: "x" } },
    ],
  });
  const reviewer = main?.results[1]?.subagent;
  const [read, write, removal] = reviewer?.results ?? [];
  const claims = {
    "the main session writes through PowerShell": has("before.txt"),
    "the reviewer has PowerShell": reviewer?.tools.includes("PowerShell"),
    "the reviewer reads": read?.text.includes("first line"),
    "the reviewer cannot write": isHeld(write) && !has("reviewer.txt"),
    "the reviewer cannot delete": isHeld(removal) && has("notes.txt"),
    "the main session then writes with Write": has("after.txt"),
  };
  for (const [claim, holds] of Object.entries(claims)) console.log(`${holds ? "ok  " : "FAIL"} ${claim}`);
  const isLive =
    !live || (await inProject`${createAgent} test --live --client ${onDriveZ(client)}`.nothrow()).ok;
  return isLive && Object.values(claims).every(Boolean);
}

try {
  process.exitCode = (await show(client)) ? 0 : 1;
} finally {
  await $({ env, cwd: scratch, nothrow: true })`${await underWine("stop", "wineboot", "--kill")}`;
  await fs.remove(scratch);
}
