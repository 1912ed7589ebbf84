import { execaSync } from "execa";
import { expect, test } from "vitest";
import { cmdletNamed } from "../../../src/programs/powershell/cmdlets.ts";
import { bind } from "../../../src/programs/powershell/parameters.ts";
import { known } from "../../../src/programs/powershell/values.ts";
import { lacks } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";

// In these, the value of an unlisted parameter would push the path out of its place.
const CMDLETS =
  `Set-Content Add-Content Set-Item Out-File Export-Csv Export-Clixml Set-ItemProperty Copy-Item Move-Item
  Rename-Item Compress-Archive Expand-Archive Start-Process Set-Variable Set-Alias Select-String`.split(
    /\s+/,
  );

test.skipIf(lacks("pwsh"))("every parameter that takes a value in real PowerShell is listed", () => {
  const script = `foreach ($c in Get-Command ${CMDLETS.join(",")}) {
    (Get-Command $c.Name).Parameters.Values | ? { !$_.SwitchParameter } | % { $_.Name; $_.Aliases } | % { "$c -$_" } }`;
  const { stdout } = execaSync("pwsh", ["-NoProfile", "-NonInteractive", "-Command", script], {
    stdin: "ignore",
    env: {
      HOME: scratch().home,
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    },
  });
  const rows = stdout.split(/\r?\n/).map((line) => line.split(" "));
  const unlisted = rows.filter(([cmdlet, name]) => {
    const bound = bind(cmdletNamed(cmdlet), [{ name }, [known("x")]]);
    return bound.has("?") || bound.size !== 1;
  });
  expect(rows.length).toBeGreaterThan(400);
  expect(unlisted).toEqual([]);
});
