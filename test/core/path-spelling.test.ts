import { win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinTyped, spelled, windowsFrom, windowsSpelling } from "../../src/core/path-spelling.ts";
import { fuzz } from "../support/fuzz.ts";

const typedIn = (folder, path) => windowsSpelling(windowsFrom(folder, path), "C:\\Users\\a\\Temp");

test.each([
  ["a\\b.txt", "C:/work/a/b.txt"],
  ["c:\\work\\a", "C:/work/a"],
  ["/c/work/a", "C:/work/a"],
  ["/d", "D:/"],
  ["/cygdrive/d/a", "D:/a"],
  ["/tmp/a", "C:/Users/a/Temp/a"],
  ["/tmpfiles/a", "/tmpfiles/a"],
  ["\\tmp\\a", "C:/tmp/a"],
  ["\\d\\a", "C:/d/a"],
  ["c:a", "C:/work/a"],
  ["D:a", "D:/a"],
  ["C:", "C:/"],
  ["\\\\?\\C:\\work\\a", "C:/work/a"],
  ["\\\\.\\c:\\work\\a", "C:/work/a"],
  ["\\??\\C:\\work\\a", "C:/work/a"],
  ["\\\\?\\UNC\\server\\share\\a", "//server/share/a"],
  ["\\\\localhost\\c$\\work\\a", "C:/work/a"],
  ["\\\\?\\UNC\\localhost\\C$\\work", "C:/work"],
  ["\\\\server\\c$\\work", "//server/c$/work"],
  [".env::$DATA", "C:/work/.env"],
  [".claude::$INDEX_ALLOCATION\\a:notes", "C:/work/.claude/a"],
  [".claude. \\a.json. .", "C:/work/.claude/a.json"],
  ["a\\...", "C:/work/a/."],
  ["..\\a\\..", "C:/work/../a/.."],
  ["\\\\.\\NUL", "/dev/null"],
  ["/dev/null", "/dev/null"],
])("on Windows, in C:\\work, %j is %j", (typed, plain) => expect(typedIn("C:\\work", typed)).toBe(plain));

test("an ordinary Windows path leads where Node says, and a spelling is its own spelling", () => {
  const names = fc.array(fc.constantFrom("a", "B c", ".git", "..", ".", "x.txt", "tmp"), { minLength: 1 });
  const start = fc.constantFrom("", "C:\\", "D:/", "C:", "\\", "\\\\server\\share\\");
  fc.assert(
    fc.property(start, names, fc.constantFrom("\\", "/"), (root, parts, slash) => {
      const typed = root + parts.join(slash);
      const plain = typedIn("C:\\work", typed);
      expect(win32.resolve(plain)).toBe(win32.resolve("C:\\work", typed));
      expect(windowsSpelling(plain)).toBe(plain);
    }),
    fuzz(300),
  );
});

test("elsewhere, each of these is a name like any other", () => {
  for (const name of ["a\\b", "C:a", ".env::$DATA", "a. "])
    expect(spelled(joinTyped("/c", name))).toBe(`/c/${name}`);
});
