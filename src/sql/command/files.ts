import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { joinTyped, resolveTyped, spelled } from "../../core/path-spelling.ts";
import { MIB, readText } from "../../core/read-text.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { type Reached, type ReadFile, withoutContents } from "./discretion.ts";

const MAX_TOTAL_MB = 2;
const MAX_READS = 200;

/** Reads the SQL files of one call, within one budget. */
export class Files {
  #bytes = 0;
  #reads = 0;
  #seen: ReadFile[] = [];
  #reached: Reached | undefined;

  reach(script: string, at: number): void {
    this.#reached = { script, at };
  }

  /** Runs the check of one command. If that reads a file, a refusal names its line and quotes nothing. */
  discreetly(check: () => void): void {
    this.#seen = [];
    this.#reached = undefined;
    try {
      check();
    } catch (error) {
      throw error instanceof Refusal ? withoutContents(error, this.#seen, this.#reached) : error;
    }
  }

  /** `cwd` is undefined when it cannot be told. */
  read(name: string, cwd: string | undefined): { text: string; folder: string } {
    const path = locate(name, cwd);
    const text = readText(path, MAX_TOTAL_MB * MIB);
    if (typeof text !== "string" && text.code !== "too-large")
      throw new Refusal(
        `${quote(name)} cannot be checked: ${text.message}. Name a plain file that holds SQL`,
      );
    if (typeof text === "string") this.#bytes += Buffer.byteLength(text);
    if (typeof text !== "string" || this.#bytes > MAX_TOTAL_MB * MIB || ++this.#reads > MAX_READS) {
      throw new Refusal(
        `with ${quote(name)} the call reads more than ${MAX_TOTAL_MB} MB or ${MAX_READS} files. Run fewer at a time`,
      );
    }
    if (text.includes("\0")) throw new Refusal(`${quote(name)} is not UTF-8 text. Save it as UTF-8`);
    this.#seen.push({ name, text });
    return { text, folder: dirname(path) };
  }
}

/** Every file that a glob such as `reports/*.sql` could name, whatever the shell's options for case and dots. */
export function matchingFiles(glob: string, cwd: string | undefined): string[] {
  const [, folder, start, end] = /^([^*?[\\]*\/|)([^*?[\\/]*)\*([^*?[\\/]*)$/.exec(glob) ?? [];
  if (folder === undefined || start === undefined || end === undefined)
    throw new Refusal(`which files ${quote(glob)} names cannot be told. One * in the file's name passes`);
  const path = locate(folder || ".", cwd);
  const names = (statSync(path).isDirectory() ? readdirSync(path) : []).filter(
    (name) =>
      name.toLowerCase().startsWith(start.toLowerCase()) && name.toLowerCase().endsWith(end.toLowerCase()),
  );
  if (names.length === 0) throw new Refusal(`no file matches ${quote(glob)}. Correct the path`);
  return names.map((name) => folder + name);
}

export function isFile(name: string, cwd: string | undefined): boolean {
  try {
    return statSync(locate(name, cwd)).isFile();
  } catch {
    return false;
  }
}

function locate(name: string, cwd: string | undefined): string {
  if (cwd === undefined && !isAbsolute(name))
    throw new Refusal(`the folder that ${quote(name)} is in cannot be told. Give its full path`);
  const path = resolveTyped(cwd ?? ".", name);
  const typed = spelled(joinTyped(cwd ?? ".", name));
  let isAmbiguous: boolean;
  try {
    // After a link, the system and psql each go their own way at `..`.
    const real = realpathSync.native(path);
    isAmbiguous = realpathSync.native(typed) !== real || real.startsWith("/proc/");
  } catch {
    throw new Refusal(`${quote(name)} cannot be read, so it cannot be checked. Correct the path`);
  }
  if (isAmbiguous || name.startsWith("~") || /^\/(proc|dev\/(fd|std))/.test(path))
    throw new Refusal(`${quote(name)} may be another file to the client than here. Give its full, real path`);
  return path;
}
