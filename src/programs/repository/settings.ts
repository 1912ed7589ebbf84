import { concatMap } from "../../core/concat-map.ts";
import { groupBy } from "../../core/group-by.ts";
import { rememberedByText } from "../../core/remembered.ts";
import { filled } from "../../shell/word.ts";
import { type CanonicalCommand, verbOf } from "../canonical/read.ts";
import type { CommandLine } from "../command-line.ts";
import { UNTOLD } from "../paths/wildcards.ts";
import { existing, gitFolders, gitFor } from "./place.ts";

type Setting = [key: string, value: string];

function splitAt(separator: string, text: string): Setting {
  const at = text.indexOf(separator);
  return at < 0 ? [text, "true"] : [text.slice(0, at), text.slice(at + 1)];
}

/** Those that the command itself is given, by variable and by `-c`. */
function ownSettings({ source: { env }, leading }: CanonicalCommand): Setting[] {
  const variable = (name: string) => {
    const word = env.get(name);
    return word ? filled(word, UNTOLD) : UNTOLD;
  };
  const numbered = [...env.keys()]
    .filter((name) => name.startsWith("GIT_CONFIG_KEY_"))
    .map((name): Setting => [variable(name), variable(name.replace("KEY", "VALUE"))]);
  const options = leading.flatMap(({ name, value }): Setting[] => {
    if (!value || (name !== "-c" && name !== "--config-env")) return [];
    const [key, text] = splitAt("=", filled(value, UNTOLD));
    return [[key, name === "-c" ? text : variable(text)]];
  });
  return [...numbered, ...options];
}

function setBy(command: CanonicalCommand): Setting[] {
  if (command.program !== "git" || verbOf(command) !== "config") return [];
  const texts = command.operands.slice(1).map((word) => filled(word, UNTOLD));
  const [key, value] = texts[0] === "set" ? texts.slice(1) : texts;
  return key && value ? [[key, value]] : [];
}

/** What `git config --list -z` printed, by key in lower case. */
const storedIn = rememberedByText((listing) =>
  groupBy(
    listing.split("\0").map((entry) => splitAt("\n", entry)),
    ([key]) => key.toLowerCase(),
  ),
);

/** Every value of a git setting as this command would find it, the one that counts last. */
export function gitSetting(
  key: string,
  command: CanonicalCommand,
  earlier: CanonicalCommand[],
  line: CommandLine,
): string[] {
  const name = key.toLowerCase();
  const stored = concatMap(
    gitFolders(command, line),
    (folder) =>
      storedIn(gitFor(line)(existing(folder, line), "config", "--list", "-z") ?? "").get(name) ?? [],
  );
  const given = concatMap(earlier, setBy).concat(ownSettings(command));
  return stored.concat(given.filter(([each]) => each.toLowerCase() === name)).map(([, value]) => value);
}
