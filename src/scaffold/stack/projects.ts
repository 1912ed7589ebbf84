import { hasUnprintable } from "../../core/unprintable.ts";
import { ECOSYSTEMS } from "./ecosystems/index.ts";
import { node } from "./ecosystems/node.ts";
import type { Folder } from "./folder.ts";
import { RUNNERS_OF } from "./runners/index.ts";
import { type Ecosystem, type Toolchain, unique } from "./toolchain.ts";

export interface Project extends Toolchain {
  folder: Folder;
  manifest: string;
  ecosystem: Ecosystem;
}

const MAX_DEPTH = 3;
const MAX_FOLDERS = 300;
/** Source files are counted further down, as a Java package needs. */
const MAX_COUNTED_FOLDERS = 1000;
/** A project with less than this share of the main one's source files is its tooling or its site. */
const MINOR_SHARE = 0.15;
/** Other people's code, build output and samples; and names that could not stand in a prompt. */
const NOT_PROJECTS =
  /^(\.|(node_modules|vendor|deps|_build|Pods|third[-_]?party|target|dist|build|out|obj|venv|env|coverage|tmp|docs?|tests?|spec|testdata|fixtures|examples?|samples?|templates?|__\w+__)$)|`/i;
const SIDE_PROJECTS =
  /(^|\/)(website|site|www|docs?[-_]\w+|documentation|bench(marks?)?|fuzz|tools|scripts|playground|demos?|(examples?|samples?)[-_]\w+|e2e|tests?[-_]\w+|\w*fixtures)(\/|$)/i;
/** A Flutter or React Native app is built by its own tool, not from these. */
const PLATFORM_FOLDERS = ["android", "ios", "linux", "macos", "windows"];

/** Shallowest first, so that the limit costs only the deepest. */
export function foldersOf(root: Folder, maxDepth = MAX_DEPTH, most = MAX_FOLDERS): Folder[] {
  const folders = [root];
  for (const folder of folders) {
    if (folder.lineage().indexOf(root) >= maxDepth) break;
    const isApp = folder.has("pubspec.yaml", "metro.config.js");
    const names = folder.folders.filter(
      (name) =>
        !NOT_PROJECTS.test(name) && !hasUnprintable(name) && !(isApp && PLATFORM_FOLDERS.includes(name)),
    );
    folders.push(...names.slice(0, most - folders.length).map((name) => folder.child(name)));
  }
  return folders;
}

/** The projects in these folders, and apart from them those that a workspace above speaks for. */
export function projectsIn(folders: Folder[]): { projects: Project[]; members: Project[] } {
  const [projects, members]: [Project[], Project[]] = [[], []];
  for (const folder of folders) {
    for (const ecosystem of ECOSYSTEMS) {
      const manifests = [...folder.files, ...folder.folders]
        .filter((name) => ecosystem.manifests.test(name) && !hasUnprintable(name))
        .sort();
      const manifest = manifests.find((name) => /\.(toml|slnx?)$/.test(name)) ?? manifests[0];
      const toolchain = manifest && ecosystem.detect(folder, manifests);
      if (!manifest || !toolchain) continue;
      const above = folder.lineage();
      const isMember = projects.some(
        (other) => other.isWorkspace && other.ecosystem === ecosystem && above.includes(other.folder),
      );
      (isMember ? members : projects).push({
        ...toolchain,
        folder,
        manifest: folder.pathOf(manifest),
        ecosystem,
      });
    }
  }
  return { projects, members };
}

const hasTestScript = (folder: Folder, ecosystem: Ecosystem) =>
  RUNNERS_OF.get(ecosystem)?.some((runner) => runner.read(folder)?.scripts.has("test"));

/** The projects by how much of the repo's source each has, and those of them that matter. */
export function ranked(root: Folder, projects: Project[]): { all: Project[]; major: Project[] } {
  if (projects.length < 2) return { all: projects, major: projects };
  const sizes = new Map(projects.map((project) => [project, 0]));
  const totals = new Map<Ecosystem, number>();
  for (const folder of foldersOf(root, Infinity, MAX_COUNTED_FOLDERS)) {
    const above = folder.lineage();
    const owners = projects.filter((project) => above.includes(project.folder));
    for (const file of folder.files) {
      const extension = file.slice(file.lastIndexOf(".") + 1);
      const fitting = owners.filter(({ ecosystem }) => ecosystem.extensions.includes(extension));
      const owner = fitting.find((project) => project.folder === fitting.at(-1)?.folder);
      // A root with no source of its own may still hold the scripts for the packages below it.
      const top = fitting.find(
        ({ folder, ecosystem }) =>
          folder === root && ecosystem === owner?.ecosystem && hasTestScript(folder, ecosystem),
      );
      for (const each of unique([owner, top])) if (each) sizes.set(each, (sizes.get(each) ?? 0) + 1);
      if (owner && !SIDE_PROJECTS.test(owner.folder.path))
        totals.set(owner.ecosystem, (totals.get(owner.ecosystem) ?? 0) + 1);
    }
  }
  const sizeOf = (project: Project) =>
    SIDE_PROJECTS.test(project.folder.path) ? -1 : (sizes.get(project) ?? 0);
  const all = projects.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const least = Math.min(MINOR_SHARE * sizeOf(all[0] as Project), sizeOf(all[0] as Project));
  // The main language may be spread over many small packages.
  const totalOf = ({ ecosystem }: Project) => totals.get(ecosystem) ?? 0;
  const major = all.filter((project) => sizeOf(project) >= least).sort((a, b) => totalOf(b) - totalOf(a));
  // An app in the root leads its front end and its samples, though they may have more files.
  const app = major.find(({ folder, ecosystem }) => folder === root && ecosystem !== node);
  if (app && [node, app.ecosystem].includes((major[0] as Project).ecosystem))
    major.unshift(...major.splice(major.indexOf(app), 1));
  return { all: unique([...major, ...all]), major };
}
