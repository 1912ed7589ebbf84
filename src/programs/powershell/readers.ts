// All that the guards use of this folder. It ships as one module, which a Bash call never loads.
export { powerShellAsBash } from "./as-bash.ts";
export { startedCode } from "./child-shell.ts";
export { readPowerShell, whyNotReadOnlyInPowerShell } from "./read-only.ts";
