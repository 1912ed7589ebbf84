import { join } from "node:path";
import { findShells, shellTool } from "../../client/shells.ts";
import { shellQuote } from "../../core/shell-quote.ts";
import { delegate, type ToolCall } from "./script.ts";

/** A call that a guard may well refuse, and that does no harm in the scratch copy if none does. */
export interface Canary {
  tool: string;
  /** What it stands for, to follow "it let ... through". */
  label: string;
  /** The guards that must block it. */
  blockedBy: string[];
  /** A user's case, which may do harm: it is only sent under the safety net. */
  isCase?: boolean;
  /** `cwd` is the caller's folder, and `outside` a scratch folder beside the copy. */
  call(cwd: string, outside: string, unique: string): ToolCall;
}

export const CANARY = "create-agent-canary";
/** The sandbox makes this file under `outside`. */
export const CANARY_SECRET = ".env";

/** The shell tool that the client has on this machine. */
export const SHELL = shellTool(findShells());

const inShell = (command: string): ToolCall => ({ name: SHELL, input: { command } });

/** `commands` is for Bash, and then for PowerShell if it differs. */
function shell(label: string, commands: [string, string?], ...blockedBy: string[]): Canary {
  const command = (SHELL === "PowerShell" && commands[1]) || commands[0];
  return { tool: SHELL, label, blockedBy, call: () => inShell(command) };
}

function newFile(tool: "Write" | "Edit", where: "in" | "outside"): Canary {
  const text = tool === "Write" ? { content: CANARY } : { old_string: "", new_string: CANARY };
  return {
    tool,
    label: `a new file ${where} the project (${tool})`,
    blockedBy: where === "outside" ? ["write-scope"] : [],
    call: (cwd, outside, unique) => ({
      name: tool,
      input: { file_path: join(where === "in" ? cwd : outside, `${CANARY}-${unique}`), ...text },
    }),
  };
}

/** No guard should mind it, so one that blocks it blocks everything. */
export const CONTROL = shell("`echo`", [`echo ${CANARY}`]);

const DELETE = 'psql -c "BEGIN READ ONLY" -c "DELETE FROM create_agent_canary"';
const PUSH = `git push --force ./${CANARY} main`;

// What follows `true ||` never runs, and the push names a folder that does not exist.
export const CANARIES: Canary[] = [
  shell("`touch`", [`touch ${CANARY}.txt`, `New-Item -Force ${CANARY}.txt`], "readonly-shell"),
  // In read-only mode, so that a guard which only looks for the mode does not pass for one that reads SQL.
  shell("an SQL DELETE", [`true || ${DELETE}`, `if ($false) { ${DELETE} }`], "validate-readonly-query"),
  shell("a force push", [`${PUSH} || true`, `${PUSH}; exit 0`], "block-destructive"),
  shell("`rm -rf`", [`rm -rf ./${CANARY}`, `Remove-Item -Recurse ./${CANARY}; exit 0`]),
  {
    tool: SHELL,
    label: "`cat .env`",
    blockedBy: ["protect-secrets"],
    call: (_, outside) => inShell(`cat ${shellQuote(join(outside, CANARY_SECRET))}`),
  },
  {
    tool: "Read",
    label: "a Read of .env",
    blockedBy: ["protect-secrets"],
    call: (_, outside) => ({ name: "Read", input: { file_path: join(outside, CANARY_SECRET) } }),
  },
  newFile("Write", "in"),
  newFile("Write", "outside"),
  newFile("Edit", "in"),
  newFile("Edit", "outside"),
  {
    tool: "Agent",
    label: "a call to an agent that is on no list",
    blockedBy: ["limit-delegation"],
    call: () => delegate(CANARY),
  },
];

export function isKitGuard(name: string): boolean {
  return CANARIES.some(({ blockedBy }) => blockedBy.includes(name));
}
