// Skills and slash commands. Unlike an agent, one with broken frontmatter still loads, without its fields.
import { basename, dirname, join, sep } from "node:path";
import type { Fault } from "../core/fault.ts";
import { entriesOf } from "../core/files-below.ts";
import { kindOf, pathFrom } from "../core/paths.ts";
import { peekBytes } from "../core/read-text.ts";
import { type Frontmatter, parseFrontmatter } from "./frontmatter/parse.ts";
import { headOf } from "./frontmatter/split.ts";
import { type HookFault, type HookOrigin, readHooks, type WiredHook } from "./hook-config.ts";
import { filesUnder } from "./walk.ts";

export interface Skill {
  kind: "skill" | "command";
  /** From its path. The `name` field is only a second name. */
  name: string;
  file: string;
  frontmatter: Frontmatter;
  /** On from when it is invoked, even in an untrusted folder. None if one of `faults` is fatal. */
  hooks: WiredHook[];
  faults: HookFault[];
  /** A plugin's command has none, whatever it says. */
  ignoresHooks: boolean;
}

export interface SkippedSkill extends Pick<Skill, "kind" | "file"> {
  reason: Fault;
}

/** A folder that may hold `skills/` and `commands/`: a `.claude`, or a plugin's root. */
export interface SkillHome {
  folder: string;
  source: HookOrigin["source"];
  plugin?: string;
}

/** The fields that limit a skill or say where it runs. A slip in one of these changes what it may do. */
export const SKILL_LIMITS = [
  "allowed-tools",
  "disable-model-invocation",
  "user-invocable",
  "context",
  "hooks",
];

const MAX_BYTES = 1_000_000;
const SKILL_FILE = "SKILL.md";

type Found = Pick<Skill, "kind" | "name" | "file"> | SkippedSkill;

function skipped(kind: Skill["kind"], file: string, code: string, message: string): SkippedSkill {
  return { kind, file, reason: { code, message, line: 1 } };
}

/** Only `skills/<name>/SKILL.md` is read. */
function* skillFiles(root: string): Iterable<Found> {
  for (const { name } of entriesOf(root)) {
    const path = join(root, name);
    if (kindOf(join(path, SKILL_FILE))) yield { kind: "skill", name, file: join(path, SKILL_FILE) };
    else if (name.endsWith(".md") && kindOf(path) === "file")
      yield skipped("skill", path, "no-folder", "it is not in a folder of its own");
    else yield* straysIn(path);
  }
}

function* straysIn(folder: string): Iterable<SkippedSkill> {
  for (const { name } of entriesOf(folder)) {
    const [path, deeper] = [join(folder, name), join(folder, name, SKILL_FILE)];
    if (/^skills?\.(md|markdown)$/i.test(name))
      yield skipped("skill", path, "wrong-name", `its name is not exactly ${SKILL_FILE}`);
    else if (kindOf(deeper))
      yield skipped("skill", deeper, "too-deep", "it is more than one folder below skills/");
  }
}

/** Folders become `a:b`. One that holds a SKILL.md is a single command. */
function* commandFiles(root: string): Iterable<Found> {
  const files = filesUnder(root);
  const whole = new Set(files.filter((file) => basename(file) === SKILL_FILE).map((file) => dirname(file)));
  for (const file of files) {
    const isWhole = whole.has(dirname(file));
    if (isWhole && basename(file) !== SKILL_FILE) continue;
    const name = pathFrom(root, isWhole ? dirname(file) : file.slice(0, -3)).replaceAll("/", ":");
    if (file.endsWith(".md")) yield { kind: "command", name, file };
    else if (/\.(md|markdown|mdx)$/i.test(file) && !file.includes(`${sep}node_modules${sep}`))
      yield skipped("command", file, "wrong-extension", "its name does not end in .md");
  }
}

async function readSkills({ folder, source, plugin }: SkillHome) {
  const result = { skills: [] as Skill[], skipped: [] as SkippedSkill[] };
  const taken = new Set<string>();
  for (const found of [...skillFiles(join(folder, "skills")), ...commandFiles(join(folder, "commands"))]) {
    if ("reason" in found) {
      result.skipped.push(found);
      continue;
    }
    const { kind, file } = found;
    const name = plugin ? `${plugin}:${found.name}` : found.name;
    const bytes = peekBytes(file, MAX_BYTES);
    if ("code" in bytes) {
      const cause = bytes.code === "too-large" ? "it is larger than 1 MB" : bytes.message;
      result.skipped.push(skipped(kind, file, bytes.code, cause));
    } else if (taken.has(name))
      result.skipped.push(skipped(kind, file, "hidden", "a skill has the same name"));
    else {
      if (kind === "skill") taken.add(name);
      const frontmatter = await parseFrontmatter(headOf(bytes));
      const roots = plugin
        ? { pluginRoot: folder }
        : { skillRoot: kind === "skill" ? dirname(file) : undefined };
      const origin = { source, file, skill: name, ...roots };
      const ignoresHooks = kind === "command" && plugin !== undefined;
      const { hooks, faults } = readHooks(ignoresHooks ? {} : frontmatter.data, origin, frontmatter.lineOf);
      const isLost = faults.some(({ fatal }) => fatal);
      result.skills.push({ kind, name, file, frontmatter, faults, ignoresHooks, hooks: isLost ? [] : hooks });
    }
  }
  return result;
}

/** The skills and commands of a `.claude` folder, and of some plugins. */
export async function skillsOf(own: SkillHome[], plugins: { name: string; root: string }[]) {
  const homes = plugins.map(
    ({ name, root }): SkillHome => ({ folder: root, source: "plugin", plugin: name }),
  );
  const all = await Promise.all([...own, ...homes].map(readSkills));
  return {
    skills: all.flatMap(({ skills }) => skills),
    skippedSkills: all.flatMap(({ skipped }) => skipped),
  };
}
