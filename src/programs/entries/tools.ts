import type { Table } from "../program.ts";
import { archivers } from "./archives.ts";
import { awk } from "./awk.ts";
import { buildTools } from "./build-tools.ts";
import { containerPrograms } from "./containers.ts";
import { github } from "./github.ts";
import { javaScriptTools } from "./javascript.ts";
import { packageManagers } from "./packages.ts";
import { pythonTools } from "./python.ts";
import { runners } from "./runners.ts";
import { sed } from "./sed.ts";
import { systemPrograms } from "./system.ts";
import { toolchains } from "./toolchains.ts";
import { viewers } from "./viewers.ts";

/** The tables that most calls never reach, which the hooks load only when one does. The usual ones come first. */
export function toolTables(): Table[] {
  return [
    sed,
    awk,
    packageManagers,
    javaScriptTools,
    pythonTools,
    runners,
    github,
    viewers,
    buildTools,
    toolchains,
    systemPrograms,
    archivers,
    containerPrograms,
  ];
}
