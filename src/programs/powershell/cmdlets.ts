export interface Cmdlet {
  /** In lower case, with aliases and with the commands of `cmd` that do the same. */
  names: string[];
  /** No parameter makes it write a file. */
  onlyReads?: true;
  /** What it does to files or to its input: a key of `PROGRAMS` in as-programs.ts. */
  actsAs?: Role;
  /** The parameters that may be given without their name, in order. Default: the path. */
  positions?: string[];
}

// biome-ignore format: a list
export type Role =
  | "rm" | "cat" | "tee" | "create" | "cp" | "mv" | "rename" | "cd" | "find" | "item" | "join" | "grep" | "echo"
  | "filter" | "where" | "foreach" | "discard" | "execute" | "start" | "object" | "variable" | "alias"
  | "variables" | "host";

const PATH_AND_VALUE = ["path", "value"];
const PATH_AND_DESTINATION = ["path", "destination"];

// biome-ignore format: a table
const CMDLETS: Cmdlet[] = [
  { names: ["remove-item", "ri", "rm", "rmdir", "rd", "del", "erase"], actsAs: "rm" },
  { names: ["set-content", "sc", "clear-content", "clc", "set-item", "si"], actsAs: "tee", positions: PATH_AND_VALUE },
  { names: ["add-content", "ac"], actsAs: "tee", positions: PATH_AND_VALUE },
  { names: ["tee-object", "tee"], actsAs: "tee" },
  { names: ["out-file", "export-csv", "epcsv", "export-clixml", "start-transcript"], actsAs: "tee", positions: ["path", "encoding"] },
  { names: ["set-itemproperty", "sp", "set-acl"], actsAs: "tee", positions: ["path", "name", "value"] },
  { names: ["invoke-webrequest", "iwr", "invoke-restmethod", "irm"], actsAs: "tee", positions: ["uri", "path"] },
  { names: ["new-item", "ni"], actsAs: "create" },
  { names: ["copy-item", "copy", "cpi", "cp", "compress-archive", "expand-archive", "xcopy", "robocopy"], actsAs: "cp", positions: PATH_AND_DESTINATION },
  { names: ["move-item", "move", "mi", "mv"], actsAs: "mv", positions: PATH_AND_DESTINATION },
  { names: ["rename-item", "ren", "rni", "rename"], actsAs: "rename", positions: ["path", "newname"] },
  { names: ["invoke-expression", "iex"], actsAs: "execute", positions: ["command"] },
  { names: ["start-process", "start", "saps"], actsAs: "start", positions: ["path", "argumentlist"] },
  { names: ["new-object"], actsAs: "object", positions: ["typename", "argumentlist"] },
  { names: ["set-variable", "sv", "set", "new-variable", "nv"], actsAs: "variable", positions: ["name", "value"] },
  { names: ["get-variable", "gv"], actsAs: "variables", positions: ["name"] },
  { names: ["set-alias", "sal", "new-alias", "nal"], actsAs: "alias", positions: ["name", "value"] },
  { names: ["foreach-object", "foreach", "%"], actsAs: "foreach", onlyReads: true },
  { names: ["where-object", "where", "?"], actsAs: "where", onlyReads: true },
  { names: ["get-content", "gc", "cat", "type", "import-csv", "ipcsv", "format-hex", "fhx"], actsAs: "cat", onlyReads: true },
  { names: ["set-location", "cd", "chdir", "sl", "push-location", "pushd"], actsAs: "cd", onlyReads: true },
  { names: ["pop-location", "popd"], actsAs: "cd", onlyReads: true },
  { names: ["get-childitem", "gci", "dir", "ls"], actsAs: "find", positions: ["path", "filter"], onlyReads: true },
  { names: ["get-item", "gi", "resolve-path", "rvpa", "convert-path", "get-location", "gl", "pwd"], actsAs: "item", onlyReads: true },
  { names: ["join-path"], actsAs: "join", positions: ["path", "childpath"], onlyReads: true },
  { names: ["select-string", "sls", "findstr"], actsAs: "grep", positions: ["pattern", "path"], onlyReads: true },
  { names: ["write-output", "echo", "write"], actsAs: "echo", onlyReads: true },
  { names: ["write-host", "write-warning", "write-error", "write-verbose", "out-host", "oh"], actsAs: "host", onlyReads: true },
  { names: ["write-information", "write-debug", "out-default"], actsAs: "host" },
  { names: ["get-command", "gcm"], actsAs: "echo", onlyReads: true },
  { names: ["out-null", "test-path", "split-path", "get-filehash", "get-acl", "get-itemproperty"], actsAs: "discard", onlyReads: true },
  {
    actsAs: "filter",
    onlyReads: true,
    names: [
      "select-object", "select", "sort-object", "get-unique", "gu", "out-string", "format-table", "ft",
      "format-list", "fl", "format-wide", "fw", "convertto-json", "convertto-csv", "join-string", "more",
      "convertfrom-json", "convertfrom-csv", "convertfrom-stringdata", "group-object", "group",
    ],
  },
  {
    onlyReads: true,
    names: [
      "measure-object", "measure", "compare-object", "compare", "diff", "select-xml", "get-member", "gm", "get-date",
      "get-process", "gps", "get-service", "test-json",
      "measure-command", "start-sleep", "sleep", "get-random",
    ],
  },
];

const BY_NAME = new Map(CMDLETS.flatMap((cmdlet) => cmdlet.names.map((name) => [name, cmdlet])));

export const cmdletNamed = (name = "") => BY_NAME.get(name.toLowerCase());

/** Outside Windows these names are the Unix programs. */
export const UNIX_TOO = ["rm", "rmdir", "cp", "mv", "cat", "ls", "tee"];

/** Programs that are never started by a batch file, which would read `&` and `%` in an argument again. */
export const EXECUTABLES = ["git", "gh", "rg", "jq", "grep", "psql", "mysql", "mariadb", "sqlite3", "duckdb"];

/** Programs whose names PowerShell does not take for aliases or for Windows tools of other habits. */
// biome-ignore format: a table
export const SAME_AS_IN_BASH = [
  ...EXECUTABLES, "node", "npm", "pnpm", "yarn", "python", "python3", "pip", "go", "cargo", "dotnet", "docker", "kubectl",
  "head", "tail", "wc", "uniq", "cut", "sed", "awk", "tr", "find", "which", "tree",
];
