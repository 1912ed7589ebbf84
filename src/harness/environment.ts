import { isSecretName } from "../core/secrets/names.ts";
import { findSecrets } from "../core/secrets/text.ts";

/** What a program needs to be found and to start. Nothing else of the user's environment reaches a hook. */
const ALLOWED = [
  ...["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "TZ", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE"],
  ...["LC_MESSAGES", "TMPDIR", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"],
  ...["XDG_STATE_HOME", "NVM_DIR", "VOLTA_HOME", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR"],
  ...["PYENV_ROOT", "PYENV_VERSION", "VIRTUAL_ENV", "RBENV_ROOT", "GEM_HOME", "GEM_PATH", "JAVA_HOME"],
  ...["GOPATH", "GOROOT", "CARGO_HOME", "RUSTUP_HOME", "DOTNET_ROOT", "SystemRoot", "ComSpec", "PATHEXT"],
  ...["USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP", "USERNAME", "SystemDrive", "windir"],
  ...["ProgramFiles", "ProgramData", "PSModulePath", "CLAUDE_CODE_GIT_BASH_PATH"],
];

function isSecret([name, value]: [string, string]): boolean {
  return (
    name.startsWith("ANTHROPIC_") || isSecretName(name.toUpperCase()) || findSecrets(`${value}`).length > 0
  );
}

/** The allow-listed part of `env`, under the `env` of the settings less its secrets. */
export function hookEnvironment(
  env: Record<string, string | undefined>,
  settingsEnv: Record<string, string> = {},
): Record<string, string> {
  return Object.fromEntries([
    ...ALLOWED.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])),
    ...Object.entries(settingsEnv).filter((entry) => !isSecret(entry)),
  ]);
}

/** What the client adds for every hook. */
export function sessionEnvironment(projectDir: string, cwd: string, payload: Record<string, unknown>) {
  return {
    PWD: cwd,
    CLAUDE_PROJECT_DIR: projectDir,
    CLAUDECODE: "1",
    CLAUDE_CODE_SESSION_ID: String(payload.session_id),
    CLAUDE_CODE_ENTRYPOINT: "sdk-cli",
    CLAUDE_EFFORT: "medium",
  };
}
