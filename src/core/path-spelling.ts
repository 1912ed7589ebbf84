// Windows has many spellings for one path. Whatever an agent types goes through here, and comes out in one.
import { isAbsolute, resolve } from "node:path";
import { IS_WINDOWS, temporaryFolders } from "./platform.ts";

/** In this order, over a path with `/` between its names. */
const RESPELLINGS: [form: RegExp, plain: string | ((whole: string, drive: string) => string)][] = [
  // \\?\UNC\server\share, then \\?\C:\work and \\.\C:\work
  [/^\/(\/[?.]|\?\?)\/UNC\//i, "//"],
  [/^\/(\/[?.]|\?\?)\/(?=[a-z]:)/i, ""],
  [/^\/\/\.\/nul$/i, "/dev/null"],
  // This machine's own share of a drive
  [/^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i, "$1:/"],
  [/^([a-z]):/i, (_, drive) => `${drive.toUpperCase()}:`],
  // A stream is part of its file: name::$DATA, name:notes, folder::$INDEX_ALLOCATION
  [/(?<!^[A-Z]):[^/]*/g, ""],
  // Dots and spaces at the end of a name are dropped, so a last name of nothing else is its folder
  [/(?<=[^./ ])[. ]+(?=$|\/)/g, ""],
  [/(?<=^|\/)(?!\.\.?$)[. ]+$/, "."],
];

/** How a path that starts at the home begins. */
export const HOME_MARK = IS_WINDOWS ? /^~(?=$|[\\/])/ : /^~(?=$|\/)/;

const GIT_BASH_DRIVE = /^(?:(?:\/proc)?\/cygdrive)?\/([a-z])(?:\/|$)/i;
const DRIVE_RELATIVE = /^([a-z]:)(?=[^\\/])/i;

/** The one spelling of a Windows path: `C:/work/a.txt`. Short names and case are for `realPath` to settle. */
export function windowsSpelling(typed: string, temporary = "/tmp"): string {
  const path = typed
    .replace(/^\/tmp(?=\/|$)/, () => temporary)
    .replace(GIT_BASH_DRIVE, "$1:/")
    .replaceAll("\\", "/");
  return RESPELLINGS.reduce((text, [form, plain]) => text.replace(form, plain as string), path);
}

/** The drive of `folder`, if `path` starts at its root. `\tmp` is there, and is not Git Bash's `/tmp`. */
export function impliedDrive(folder: string, path: string): string {
  return (/^\\(?![\\/]|\?\?)/.test(path) && /^[a-z]:/i.exec(folder)?.[0]) || "";
}

/** `path` as seen from `folder` on Windows, where `C:a` is below the folder only if that is on drive C. */
export function windowsFrom(folder: string, path: string): string {
  if (/^([\\/]|[a-z]:[\\/])/i.test(path)) return impliedDrive(folder, path) + path;
  if (/^[a-z]:$/i.test(path)) return `${path}/`;
  const drive = DRIVE_RELATIVE.exec(path)?.[1];
  if (!drive) return `${folder}/${path}`;
  return `${folder.slice(0, 2).toUpperCase() === drive.toUpperCase() ? folder : drive}/${path.slice(2)}`;
}

/**
 * The start of a PowerShell path, with `/` between names, as Bash would write it. There `/tmp` and `/c/` are
 * folders on the current drive. Off Windows, a drive is as far outside the project as any absolute path.
 */
export function fromPowerShell(path: string): string {
  if (!IS_WINDOWS) return path.replace(/^(?=[a-z]:(\/|$))/i, "/");
  // The `?` of a prefix would be taken for a wildcard.
  return path
    .replace(/^\/(?:\/\?|\?\?)\/(?=[a-z]:|UNC\/)/i, "//./")
    .replace(/^(?=\/tmp(\/|$)|\/[a-z]\/)/i, () => impliedDrive(process.cwd(), "\\"));
}

/** A typed path in this system's one spelling, with `/` between its names and any `..` left in. */
export function spelled(typed: string): string {
  return IS_WINDOWS ? windowsSpelling(typed, temporaryFolders()[0]) : typed;
}

/** With `/` between its names. Elsewhere than on Windows, a backslash is part of a name. */
export function slashed(path: string): string {
  return IS_WINDOWS ? path.replaceAll("\\", "/") : path;
}

/** `path` as seen from `folder`, with any `..` left in: after a link it is not the written parent. */
export function joinTyped(folder: string, path: string): string {
  if (IS_WINDOWS) return windowsFrom(folder, path);
  return isAbsolute(path) ? path : `${folder}/${path}`;
}

/** Node's `resolve`, for a path that was typed in `folder`. */
export function resolveTyped(folder: string, typed: string): string {
  return IS_WINDOWS ? resolve(folder, spelled(joinTyped(folder, typed))) : resolve(folder, typed);
}

/** Whether output to this path is meant to be thrown away. It proves nothing: Git Bash makes a file called NUL. */
export function isNullDevice(typed: string): boolean {
  return spelled(typed) === "/dev/null" || (IS_WINDOWS && /^nul$/i.test(typed));
}
