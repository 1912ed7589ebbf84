import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { FULL, lacks } from "../support/needs.ts";
import { ROOT } from "../support/scratch.ts";

/** A conda prefix for win-64 that holds nodejs and powershell. `.ci/run` makes one. */
const PROGRAMS = process.env.CREATE_AGENT_WINDOWS_PROGRAMS;

export const LACKS_WINE = !FULL && (!PROGRAMS || lacks("wine"));

const onDriveZ = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Unpacks what `npm pack` makes of the current build into `folder`/package. */
async function unpackProduct(folder) {
  // Packing in place would build again, under the other tests.
  const copy = mkdtempSync(join(tmpdir(), "pack-"));
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of new Set(manifest.files.map((entry) => entry.replace(/^!|\/.*/g, ""))))
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  const { stdout: tarball } = await execa("npm", ["pack", "--silent"], { cwd: copy });
  await execa("tar", ["-xf", join(copy, tarball), "-C", folder]);
}

/** Runs one of the scripts beside this file, which takes a job and leaves a result, both as JSON files. */
async function runJob(start, folder, script, job) {
  const files = ["job", "result", "log"].map((name) => join(mkdtempSync(join(folder, "job-")), name));
  writeFileSync(files[0], JSON.stringify(job));
  const { failed } = await start([join(import.meta.dirname, script), ...files.slice(0, 2)], files[2]);
  if (failed) throw new Error(`${script} failed: ${readFileSync(files[2], "utf8")}`);
  return JSON.parse(readFileSync(files[1], "utf8"));
}

function machine(drive, home, env, command, native) {
  // Wine gives a Windows program no working pipe, so output goes to a file.
  const start = (args, log) =>
    execa("sh", ["-c", 'exec "$@" >"$0" 2>&1 </dev/null', log, ...command, ...args.map(native)], {
      cwd: drive,
      env,
      extendEnv: false,
      reject: false,
    });
  return {
    /** Where a path from the top of the machine's disk is for the test. `~/` is its home. */
    path: (path) => (path.startsWith("~/") ? join(home, path.slice(2)) : join(drive, path)),
    write(path, text) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), text);
    },
    run: (script, job) => runJob(start, dirname(drive), script, job),
  };
}

/** A Windows machine and a Linux one to compare it with. Each has the packed product in /package, and no git. */
export async function twoMachines() {
  const base = mkdtempSync(join(tmpdir(), "wine-"));
  const [prefix, disk, home] = ["prefix", "linux/disk", "linux/home"].map((name) => join(base, name));
  for (const folder of [disk, home]) mkdirSync(folder, { recursive: true });
  const wineEnv = {
    PATH: process.env.PATH,
    HOME: base,
    LANG: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "winemenubuilder.exe=",
    // Wine's own powershell.exe runs nothing and exits 0, so the real one must be found first.
    WINEPATH: [PROGRAMS, `${PROGRAMS}/powershell`].map(onDriveZ).join(";"),
    CREATE_AGENT_MANAGED_DIR: "C:\\managed",
  };
  const wine = (program, ...args) =>
    execa(program, args, { env: wineEnv, extendEnv: false, stdio: "ignore" });
  await Promise.all([
    wine("wine", "reg", "add", "HKCU\\Software\\Wine", "/v", "Version", "/d", "win10", "/f"),
    unpackProduct(disk),
  ]);
  const driveC = join(prefix, "drive_c");
  cpSync(join(disk, "package"), join(driveC, "package"), { recursive: true });

  const bin = join(base, "linux/bin");
  mkdirSync(bin);
  await execa("ln", ["-s", process.execPath, "/bin/sh", bin]);
  const linuxEnv = {
    PATH: bin,
    HOME: home,
    TMPDIR: tmpdir(),
    CREATE_AGENT_MANAGED_DIR: join(disk, "managed"),
  };
  const windowsHome = join(driveC, "users", userInfo().username);
  return {
    windows: machine(driveC, windowsHome, wineEnv, ["wine", join(PROGRAMS, "node.exe")], onDriveZ),
    linux: machine(disk, home, linuxEnv, [process.execPath], String),
    stop: () => wine("wineserver", "-k").catch(() => {}),
  };
}
