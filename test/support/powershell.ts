import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { scratch } from "./scratch.ts";

// Only a script that parses is run, and only when `runs` says so. It finds no program but the stand-ins.
const DRIVER = `
$shell = [powershell]::Create()
$env:PATH = $env:STAND_INS
$results = foreach ($case in Get-Content -Raw $env:CASES | ConvertFrom-Json) {
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($case.script, [ref]$null, [ref]$errors)
  $commands = $tree.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)
  if ($case.runs) { [IO.File]::WriteAllText($env:CALLS, '') }
  $state = { "$(foreach ($f in [IO.DirectoryInfo]::new($env:WORK).GetFileSystemInfos('*', 'AllDirectories')) { $f.Name, $f.Attributes, $f.LastWriteTime.Ticks })" }
  $before = $case.runs ? (& $state) : ''
  if ($case.runs -and !$errors) {
    $shell.Commands.Clear()
    try { $null = $shell.AddScript('Set-Location $env:WORK').AddStatement().AddScript($case.script, $true).Invoke() } catch {}
  }
  @{
    parses = !$errors
    names = @(foreach ($command in $commands) { "$($command.GetCommandName())" })
    calls = $case.runs ? [IO.File]::ReadAllText($env:CALLS) : ''
    wrote = $case.runs -and $before -ne (& $state)
  }
}
ConvertTo-Json -Compress -Depth 3 -EscapeHandling EscapeNonAscii @($results)`;

const STAND_IN = '#!/bin/sh\n{ printf "%s\\037" "${0##*/}" "$@"; printf "\\036"; } >> "$CALLS"\n';

const callsIn = (log) =>
  log
    .split("\x1e")
    .slice(0, -1)
    .map((call) => call.split("\x1f").slice(0, -1));

/** A scratch folder in which each of `programs` only notes its arguments. */
export function standIns(programs, files = {}) {
  const repo = scratch(files, { git: false });
  const [bin, calls, cases] = ["bin", "calls", "cases"].map((name) => join(repo.root, name));
  for (const name of programs) {
    const path = name.includes("/") ? name : `../bin/${name}`;
    repo.write(path, STAND_IN);
    chmodSync(repo.path(path), 0o755);
  }
  const env = { HOME: repo.home, STAND_INS: bin, CALLS: calls, CASES: cases, WORK: repo.project };
  return {
    ...repo,
    /** What real PowerShell makes of each `{ script, runs }`, in one process. */
    inPowerShell(all) {
      repo.write("../cases", JSON.stringify(all));
      const quiet = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
      const { stdout } = execaSync("pwsh", ["-NoProfile", "-NonInteractive", "-Command", DRIVER], {
        cwd: repo.project,
        stdin: "ignore",
        env: { ...env, ...quiet, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
      });
      return JSON.parse(stdout).map((result) => ({ ...result, calls: callsIn(result.calls) }));
    },
    callsInBash(script) {
      repo.write("../calls", "");
      execaSync("/bin/bash", ["-c", script], {
        cwd: repo.project,
        env: { ...env, PATH: bin },
        reject: false,
      });
      return callsIn(readFileSync(calls, "utf8"));
    },
  };
}
