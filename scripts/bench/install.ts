import { fs, path } from "zx";
import { row } from "./measure.ts";
import { type Run, SCRATCH } from "./repos.ts";

const FIRST_RELEASE = "17407f0";

/** An install of this commit into an empty project, with the machine's npm configuration and an empty cache. */
function fromGit(commit: string): Run {
  const cwd = fs.mkdtempSync(path.join(SCRATCH, "install-"));
  const machine = Object.entries(process.env)
    .filter(([name]) =>
      /^(HOME|PATH|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(registry|userconfig))$/i.test(name),
    )
    .map(([name, value]) => `${name}=${value}`);
  const install = ["npm", "install", "--save-dev", `git+file://${path.resolve(".")}#${commit}`];
  function before() {
    fs.emptyDirSync(cwd);
    fs.writeFileSync(path.join(cwd, "package.json"), "{}");
  }
  return {
    argv: ["env", ...machine, `npm_config_cache=${path.join(cwd, "cache")}`, ...install],
    cwd,
    before,
  };
}

export function* installRows(): Generator<string> {
  const against: [string, Run] = ["0.1.0", fromGit(FIRST_RELEASE)];
  yield row("from a git URL", fromGit("HEAD"), { against, target: 0.5, rounds: 1 });
}
