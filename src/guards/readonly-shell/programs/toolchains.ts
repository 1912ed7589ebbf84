import { listed } from "../../shell/word.ts";
import {
  ANY,
  checksSyntax,
  lookUpReader,
  only,
  type Reader,
  refusesWords,
  spelled,
  type Table,
  whyNotReading,
} from "../reader.ts";

/** Programs known to do nothing else when given only `--version` or `--help`. */
const TOOLS =
  "node npm npx pnpm yarn bun deno corepack tsc eslint prettier biome jest vitest python python3 pip pip3 uv poetry pipx pytest ruff mypy black go gofmt cargo rustc rustup ruby gem bundle bundler rake java javac mvn gradle kotlinc scala php composer dotnet swift perl make cmake ninja gcc g++ cc clang ld bash sh zsh docker docker-compose podman kubectl helm terraform aws gcloud psql pg_dump mysql mariadb sqlite3 redis-cli mongosh brew curl wget tar sed awk gawk find rg jq yq fd gzip unzip xargs sort date claude semgrep trivy gitleaks";

export function asksVersion(name: string, line: string): boolean {
  if (listed("--version --help", line)) return listed(TOOLS, name) || /^python3\.\d+$/.test(name);
  if (line === "-v")
    return listed(
      "node npm npx pnpm yarn bun tsc ruby gem bundle php perl mvn gradle gcc clang make docker",
      name,
    );
  if (line === "-V") return listed("python python3 pip pip3 uv poetry cargo rustc psql mysql composer", name);
  return line === "-version"
    ? listed("java javac mvn kotlinc sqlite3", name)
    : line === "version" && listed("terraform helm", name);
}

/** The commands of language tools and package managers that list, and install or build nothing. */
export function toolchainReaders(): Table {
  const jsListing: Reader = {
    valued: "-w -F --workspace --filter --prefix --omit --include --pattern",
    flags:
      "-1 -g -a -l -p -r -s -P -D -R -A --all --json --long --parseable --global --depth --prod --production --dev --recursive --workspaces --silent --package-lock-only --no-color --name-only",
    closed: true,
  };
  const scripts = spelled(/^(--json)?$/, "listing the scripts, with no name,");
  // Before the subcommand, a mistake about which options take a value would hide it.
  const js = (valued: string, flags: string, verbs: Table): Reader => ({
    valued,
    flags,
    closed: true,
    verbs,
  });
  const sub = (verbs: string, reader = ANY): Reader => ({ closed: true, verbs: { [verbs]: reader } });
  const pipListing: Reader = {
    flags:
      "-o -f -v -l -e --outdated --files --verbose --local --user --editable --not-required --all --exclude-editable -q --disable-pip-version-check",
    valued: "--format --exclude",
    closed: true,
  };
  const pip: Reader = {
    flags: "-q -V --version --disable-pip-version-check",
    closed: true,
    verbs: {
      "": ANY,
      "list show freeze check inspect": pipListing,
      index: sub("versions", pipListing),
      config: sub("list get", only("", 1)),
    },
  };
  const go = refusesWords(
    "mod modfile toolexec exec overlay export compiled pkgdir debug-trace debug-actiongraph debug-runtime-trace http",
  );
  const cargo: Reader = { refused: "-Z --config --lockfile-path", valued: "-p -i -e -f -F" };
  return {
    npm: js("-w --workspace --prefix", "-g -s --global --silent --json --workspaces", {
      "ls list ll la view v info show outdated explain why root prefix search query fund whoami ping help":
        jsListing,
      "config pkg": sub("get list ls", jsListing),
      "run run-script": scripts,
      version: only("--json"),
      get: jsListing,
    }),
    pnpm: js("-F -C --filter --dir", "-r -w --recursive --silent", {
      "ls list ll why outdated view info root": jsListing,
      "licenses config": sub("list ls get", jsListing),
      run: scripts,
    }),
    yarn: js("--cwd", "-s --silent", {
      "list why info outdated": jsListing,
      "workspaces licenses config npm": sub("list info get", jsListing),
    }),
    bun: js("", "", { "outdated why info": jsListing, pm: sub("ls view", jsListing) }),
    node: syntaxOr(
      "-c --check",
      spelled(
        /^(-p |--print |-e console\.log\()(process\.(versions?|platform|arch)|require\(['"][\w@./-]+\.json['"]\))(\.\w+)*\)?$/,
        "`node --check <file>` (jq reads JSON)",
      ),
    ),
    "pip pip3": pip,
    "python python3": {
      ignoresUnknown: true,
      check(_, command, [flag, module, ...rest]) {
        const modules: Table = {
          pip: pip,
          "json.tool": {
            valued: "--indent",
            ...only("--sort-keys --compact --no-ensure-ascii --json-lines", 1),
          },
        };
        const reader =
          flag?.known && flag.text === "-m" && module?.known && lookUpReader(modules, module.text);
        return reader
          ? whyNotReading(reader, command, rest)
          : "what Python code does cannot be seen; use jq, awk or grep";
      },
    },
    uv: {
      closed: true,
      verbs: {
        pip: sub("list show freeze check tree", pipListing),
        tree: {
          valued: "-d --depth --package",
          flags: "--outdated --invert --no-dev",
          needs: "--frozen --locked",
          closed: true,
        },
        lock: { needs: "--check", closed: true },
        "python tool": sub("list dir", only("--only-installed")),
      },
    },
    poetry: {
      closed: true,
      verbs: {
        "show check": only(
          "-t -o -l -a -T --tree --outdated --latest --all --top-level --why --lock --no-ansi",
          1,
        ),
        env: sub("info list", only("-p --path")),
        version: only("-s --short"),
      },
    },
    "pipx conda pyenv rbenv": sub("list versions version", only("--json --short")),
    pipdeptree: only("-r -p --reverse --packages --json --json-tree", 1),
    go: {
      closed: true,
      verbs: { "list version doc help": go, env: refusesWords("w u"), mod: sub("graph why verify", go) },
    },
    gofmt: { flags: "-l -d -e -s", closed: true },
    cargo: {
      flags: "-q --locked --offline --frozen --list",
      closed: true,
      verbs: { "": ANY, "tree metadata pkgid locate-project search info version verify-project": cargo },
    },
    rustc: spelled(
      /^(-vV|-Vv|--version --verbose|--print (cfg|sysroot|target-list)|--explain \w+)$/,
      "`rustc -vV`",
    ),
    rustup: spelled(
      /^(show( active-toolchain)?|(toolchain|target|component) list( --installed)?|which \w+)$/,
      "`rustup show`",
    ),
    gem: sub(
      "list info contents which dependency outdated env environment",
      only("-l -a -d --local --all", 1),
    ),
    bundle: sub(
      "list show info outdated platform",
      only("--paths --path --strict --parseable --name-only --only-explicit", 1),
    ),
    ruby: syntaxOr("-c -cw -wc", spelled(/^-v$/, "`ruby -c <file>`")),
    php: syntaxOr("-l", spelled(/^(-m|-i|--ini)$/, "`php -l <file>`")),
    composer: sub(
      "show outdated why depends licenses",
      only("-D -t -i --direct --tree --locked --format", 1),
    ),
    dotnet: spelled(/^(--info|--list-sdks|--list-runtimes)$/, "`dotnet --info`"),
    perl: spelled(
      /^-l?(ne print\0(if|unless)\0\/(?:[^/\\$@{\n ]|\\[^\n ])*\/i?|pe s\/(?:(?:[^/\\$@{\n ]|\\[^\n ])*\/){2}[gi]*)( \w[\w./-]*)*$/,
      "a plain `print if /.../` or `s/.../.../` (sed and awk pass)",
    ),
    brew: sub("list ls info deps leaves", only("--versions --tree --installed --formula --cask", 1)),
    "dpkg dpkg-query": { needs: "-l -L -s -S -W --list --listfiles --status --search", closed: true },
    "apt apt-cache": sub("list show policy search depends", only("--installed --upgradable", 8)),
  };
}

function syntaxOr(options: string, other: Reader): Reader {
  return {
    check: (parsed, command, args) =>
      checksSyntax(args, options) ? undefined : other.check?.(parsed, command, args),
  };
}
