// Xcode's tests, whose scheme and destination only CI or a guide can tell.
import { asTyped, type Task } from "./toolchain.ts";

const WORD = /^\w[\w./+-]*$|^\.[\w./+-]+$/;
/** A name such as `Shop Tests (iOS)`, and no sentence. */
const SCHEME = /^\w[\w.+-]*( [\w.()&+-]+){0,2}$/;
const PLACE = /(platform|name|OS|arch|id|variant)=[\w.()-]+( [\w.()-]+){0,5}/.source;

/** The options that say what is tested and where, with the form of each one's value. */
// biome-ignore format: a table
const VALUED = new Map([
  ["-scheme", SCHEME], ["-destination", new RegExp(`^${PLACE}(, ?${PLACE}){0,4}$`)],
  ...["-project", "-workspace", "-target", "-configuration", "-sdk", "-arch", "-testPlan", "-only-testing", "-skip-testing"].map((name) => [name, WORD] as const),
]);
const ALONE =
  /^(-(quiet|skipMacroValidation|skipPackagePluginValidation|(only|skip)-testing:[\w./-]+)|(CODE_SIGN\w+|ONLY_ACTIVE_ARCH|ENABLE_TESTABILITY)=[\w-]*)$/;
/** Any further word could be another action, such as `archive`. `**` is exactly one. */
const ENDINGS = ["", " -only-testing **", " -only-testing ** -only-testing **"];

/** An `xcodebuild` that tests, without its other actions and the options that we do not know. */
export function xcodeTests([program = "", ...args]: string[]): Task | undefined {
  const kept = [program];
  for (let at = 0; at < args.length; at++) {
    const text = args[at] as string;
    const form = VALUED.get(text);
    if (form) {
      const value = args[++at] ?? "";
      if (!form.test(value)) return undefined;
      kept.push(text, value);
    } else if (/\s/.test(text)) return undefined;
    else if (text === "test" || ALONE.test(text)) kept.push(text);
    else if (/^-\w+Path$/.test(text)) at++;
  }
  if (!kept.some((text, at) => text === "test" && !VALUED.has(kept[at - 1] ?? ""))) return undefined;
  const run = kept.map(asTyped).join(" ");
  const allow = [run, `${run} -quiet`].flatMap((start) => ENDINGS.map((ending) => start + ending));
  return { job: "test", run, allow };
}
