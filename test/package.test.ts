import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { CATALOG } from "../templates/agents/index.ts";
import { CLIENT } from "./support/client.ts";
import { cells, FULL } from "./support/needs.ts";
import { ROOT, scratch } from "./support/scratch.ts";

const readmeLines = [
  ...readFileSync(join(ROOT, "README.md"), "utf8").matchAll(/^```sh\n(.*?)^```/gms),
].flatMap(([, block]) => block.trim().split("\n"));
const [mainJob, testCommand, installTarball, installGit, useInstalled] = readmeLines;
/** `.ci/run` names the folders of more Node versions here. */
const NODES = [dirname(process.execPath), ...(process.env.CREATE_AGENT_NODES?.split(delimiter) ?? [])];
const OFFLINE = { npm_config_offline: "true" };

/** A clone of the working tree. Packing builds, so it must not happen where other tests are running. */
function cloneOfProject() {
  const clone = scratch({}, { name: "clone" });
  const files = execaSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  }).stdout;
  for (const file of files.split("\0").filter(Boolean)) cpSync(join(ROOT, file), clone.path(file));
  clone.git("add", "-A");
  clone.git("commit", "-qm", "Clone");
  return clone;
}

/** Runs a line as typed, with the machine's npm configuration and cache. */
function typed(line, cwd, env) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache))/i.test(name),
  );
  return execa("sh", ["-c", line], {
    cwd,
    extendEnv: false,
    env: { ...Object.fromEntries(inherited), ...env },
  });
}

describe("the tarball", () => {
  let clone;
  let tarball;
  beforeAll(async () => {
    clone = cloneOfProject();
    symlinkSync(join(ROOT, "node_modules"), clone.path("node_modules"));
    // It is up to date, so packing adds only the declarations.
    cpSync(join(ROOT, "dist"), clone.path("dist"), { recursive: true });
    tarball = clone.path((await typed("npm pack --silent", clone.project)).stdout.split("\n").at(-1));
  });

  async function installed(name) {
    const repo = scratch({ "package.json": '{"type":"module","scripts":{"test":"node --test"}}' }, { name });
    await typed(`npm install --save-dev "${tarball}"`, repo.project, OFFLINE);
    return repo;
  }

  test("is clean to publint", async () => {
    const { publint } = await import("publint");
    const bytes = new Uint8Array(readFileSync(tarball));
    expect((await publint({ pack: { tarball: bytes.buffer }, strict: true })).messages).toEqual([]);
  });

  test("installs as one package, and works offline", async () => {
    const repo = await installed("app");
    expect(readdirSync(repo.path("node_modules")).filter((name) => !name.startsWith("."))).toEqual([
      "create-claude-agent",
    ]);
    expect((await typed("npx create-agent reviewer", repo.project, OFFLINE)).stdout).toContain(
      "created .claude/agents/code-reviewer.md",
    );
  });

  test("plop runs the same generators from the checkout", async () => {
    const [byPlop, byCli] = [scratch(), scratch()];
    const plop = join(ROOT, "test/node_modules/.bin/plop");
    await typed(`"${plop}" --dest "${byPlop.project}" agent reviewer`, clone.project);
    await byCli.cli(["reviewer"]);
    expect(byPlop.snapshot()).toEqual(byCli.snapshot());
  });

  // The client runs hooks with /bin/sh whatever else is set, so each shell is mounted there, for this process alone.
  const shells = FULL ? ["dash", "bash"] : ["sh"];
  test.each(NODES.flatMap((node) => shells.map((shell) => [node, shell])))(
    "does every job with Node in %s and %s",
    async (node, shell) => {
      const repo = await installed("my app");
      const agents = cells(CATALOG, (name) => ["db-reader", "debugger", "planner"].includes(name));
      const jobs = [
        agents.join(" "),
        "hook mine --new --agent debugger",
        "new historian --description 'Reads history. Use for why.' --tools 'Bash(git log *)'",
        "chain ship planner historian",
        "check --strict",
        "list",
        FULL ? "test" : "test --filter mine",
        `test --live db-reader --client "${CLIENT}"`,
        "update --check",
        "export --to plugin --dry-run",
        `remove ship historian ${agents.join(" ")}`,
      ];
      const script = jobs.map((job) => `node_modules/.bin/create-agent ${job}`).join(" && ");
      const mounted = [
        "-m",
        "sh",
        "-c",
        `mount --bind /bin/${shell} /bin/sh && exec /bin/sh -c "$0"`,
        script,
      ];
      const options = {
        cwd: repo.project,
        extendEnv: false,
        env: { ...repo.env, PATH: node + delimiter + repo.env.PATH },
      };
      await (FULL ? execa("unshare", mounted, options) : execa("sh", ["-c", script], options));
      expect(repo.exists(".claude")).toBe(false);
    },
    300_000,
  );
});

// These install every dependency again, from the registry.
describe.runIf(FULL)("the README, word for word", { timeout: 600_000 }, () => {
  test("runs the main job in a fresh clone", async () => {
    const clone = cloneOfProject();
    expect((await typed(mainJob, clone.project)).stdout).toContain("created .claude/agents/code-reviewer.md");
    expect(clone.git("status", "--short")).toBe("");
    expect(readFileSync(join(ROOT, ".ci/run"), "utf8")).toContain(testCommand.split(" && ").at(-1));
  });

  test.each([installTarball, installGit])("installs into an empty folder: %s", async (line) => {
    const folder = scratch({}, { git: false });
    await typed(line, folder.project, { CLONE: cloneOfProject().project });
    await typed(useInstalled, folder.project, OFFLINE);
    expect((await folder.cli(["test"])).exitCode).toBe(0);
  });
});
