import type { Analysis } from "../../shell/types.ts";

/** Often exported already, or read by the shell itself, so that a plain assignment takes effect. */
const INHERITED =
  /^(PATH|FPATH|HOME|SHELL|SHELLOPTS|BASHOPTS|ZDOTDIR|EXECIGNORE|(READ)?NULLCMD|POSIXLY_CORRECT|EDITOR|VISUAL|BROWSER|\w*PAGER|LESS\w*|(LD|DYLD|GIT|XDG|SSH)_\w+|NODE_(OPTIONS|PATH)|PYTHON(PATH|HOME)|\w+_CONFIG_PATH|(JAVA|CARGO|RUSTUP)_HOME|GO(FLAGS|ROOT|PATH)|TAR_OPTIONS|HISTFILE)$/;

/** Names that pass options, configuration, programs or output paths to a program. */
const STEERING =
  /^(ENV|CC|CXX|LD|AR|MAKE\w*|GNUMAKE\w*|RUSTC\w*|RUSTDOC|GO[A-Z]+|GZIP|BZIP2?|XZ_\w+|ZIP\w*|UNZIP|TAPE|MORE|MAN\w+|GREP|DIFF|CMP|PROMPT_COMMAND|SPEC|(PYTHON|PERL|RUBY|AWK|GAWK|GCONV|GLIBC|MALLOC|OPENSSL|GNUPG|KUBE|SSLKEY)\w*|(npm|pnpm|yarn|bun|corepack|cargo|rustup|pip|uv|poetry|bundle|gem|maven|gradle|org_gradle|gh|docker|compose|buildx|helm|tf|curl|cgo|bat|insta|pytest|coverage|ruff|mypy|node|ts_node|jest_junit|dotnet|homebrew)_\w+)$|(OPTS?|OPTIONS|FLAGS|ARGS|PATH|CONFIG|CONF|RC|HOME|_DIR|_FILE|_OUTPUT|_COMMAND|_CMD|_BIN|_EXEC|_SHELL|ASKPASS|WRAPPER|RUNNER|PRELOAD|PLUGINS?)$|UPDATE|OVERWRITE|BLESS|REGEN|ACCEPT|GOLDEN|SNAPSHOT|(^|_)(FIX|WRITE)($|_)/i;

/** Harmless whatever their value. */
// biome-ignore format: a table
const SETTINGS = [
  "NODE_ENV", "NODE_NO_WARNINGS", "NODE_DEBUG", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED",
  "PYTHONHASHSEED", "PYTHONFAULTHANDLER", "PYTHONUTF8", "PYTHONIOENCODING", "PYTHONDEVMODE",
  "PYTHONASYNCIODEBUG", "GOMAXPROCS", "GOOS", "GOARCH", "GOGC", "GODEBUG", "GOTRACEBACK", "CGO_ENABLED",
  "CARGO_TERM_COLOR", "CARGO_INCREMENTAL", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "GH_REPO", "GH_TOKEN",
  "GH_FORCE_TTY", "GH_PROMPT_DISABLED", "GH_NO_UPDATE_NOTIFIER", "NO_UPDATE_NOTIFIER",
  "PIP_DISABLE_PIP_VERSION_CHECK", "UV_FROZEN", "UV_NO_SYNC", "UV_OFFLINE", "GIT_OPTIONAL_LOCKS",
  "GIT_TERMINAL_PROMPT", "GIT_CONFIG_NOSYSTEM", "GIT_LITERAL_PATHSPECS", "GIT_NO_REPLACE_OBJECTS", "GIT_ROOT",
  "GIT_BRANCH", "GIT_SHA", "GIT_COMMIT", "GIT_BASE", "MANWIDTH", "PGOPTIONS", "DOTNET_NOLOGO",
  "DOTNET_CLI_TELEMETRY_OPTOUT",
];

const HARMLESS_VALUES: [names: RegExp, values: RegExp][] = [
  [/PAGER$/, /^(cat)?$/],
  [/^GIT_DIR$/, /^\.git$/],
  [/^LESS$/, /^-?[FRSX]*$/],
  [/^GIT_TRACE/, /^([012]|true|false)$/],
  [/^GIT_CONFIG_(GLOBAL|SYSTEM)$/, /^\/dev\/null$/],
  [
    /^NODE_OPTIONS$/,
    /^(--(max[-_]old[-_]space[-_]size=\d+|experimental-vm-modules|no-warnings|enable-source-maps|trace-(warnings|deprecation|uncaught))( |$))*$/,
  ],
  [/^GOFLAGS$/, /^(-(count=\d+|mod=(readonly|vendor)|race|v|tags=[\w,]+)( |$))*$/],
  [/^RUST(DOC)?FLAGS$/, /^-[DWA] ?[\w:]+$/],
  [/^PYTHONWARNINGS$/, /^[a-z]+(::\w+)?$/],
  [/^(MAVEN|GRADLE|JAVA)_OPTS$/, /^(-X(m[sx]|ss)\w+ ?)+$/],
  [/^CHROME_BIN$/, /^\/usr\/bin\/(google-)?chrom[\w-]+$/],
  [/^INSTA_UPDATE$/, /^no$/],
  [/^JAVA_HOME$/, /^\/(usr\/lib\/jvm|Library\/Java)(\/\w[\w.-]*)+$/],
  [/^ENV$/, /^(test|dev|development|ci)$/],
];

export function isRiskyVariable(
  { name, value, exported }: Analysis["assignments"][number],
  runsProjectCode: boolean,
): boolean {
  // In zsh this is PATH under another name.
  if (name === "path") return process.env.SHELL?.endsWith("zsh") ?? false;
  // It keeps Bundler from writing, but only if Bundler gets it.
  if (name === "BUNDLE_FROZEN") return !exported;
  if (!INHERITED.test(name) && !(exported && STEERING.test(name))) return false;
  if (SETTINGS.includes(name)) return false;
  const [only, more] = value.pieces;
  if (typeof only === "object" && only.kind === "inherited" && only.name === name && !more) return false;
  // Where the policy runs the project's own code, pointing at that code adds nothing.
  if (runsProjectCode && ["PYTHONPATH", "NODE_PATH"].includes(name)) return false;
  return !(
    value.known && HARMLESS_VALUES.some(([names, values]) => names.test(name) && values.test(value.text))
  );
}
