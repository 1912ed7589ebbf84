import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../src/cli/command-list.ts";
import { CLIENT } from "./support/client.ts";
import { CLI, ROOT, scratch } from "./support/scratch.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).flatMap((file) =>
    file.endsWith(".md") ? `docs/${file}` : [],
  ),
];
const pageText = (page) => readFileSync(join(ROOT, page), "utf8");

/** A small npm project with one commit, in which our package is installed. */
function project() {
  const repo = scratch({
    "package.json": JSON.stringify({ name: "app", scripts: { test: "node --test" } }),
    ".gitignore": "node_modules\n",
  });
  repo.git("add", "-A");
  repo.git("commit", "-qm", "Start");
  const installed = ["vitest", ".bin/vitest", ".bin/plop"].map((name) => [
    name,
    join(ROOT, "test/node_modules", name),
  ]);
  for (const [name, target] of [["create-claude-agent", ROOT], [".bin/create-agent", CLI], ...installed]) {
    mkdirSync(dirname(repo.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(target, repo.path(`node_modules/${name}`));
  }
  return repo;
}

async function runConsole(repo, block) {
  for (const step of block.split(/^\$ /m).slice(1)) {
    const [command, ...shown] = step.trimEnd().split(/(?<!\\)\n/);
    const { all, exitCode } = await repo.shell(command, {
      all: true,
      env: { CLAUDE: CLIENT, NO_COLOR: "1" },
    });
    expect(exitCode, `${command}\n${all}`).toBe(Number(command.match(/# exit (\d+)$/)?.[1] ?? 0));
    for (const line of shown.filter((text) => text.trim() !== "..."))
      expect(all, command).toContain(line.trim());
  }
}

describe.each(PAGES)("%s", (page) => {
  const blocks = [...pageText(page).matchAll(/^```(\w+)(?: title="(.+?)")?\n(.*?)^```$/gms)];

  if (blocks.some(([, language]) => language === "console")) {
    test("its examples run, and print what it shows", async () => {
      const repo = project();
      for (const [, language, title, text] of blocks) {
        if (title) repo.write(title, text);
        else if (language === "console") await runConsole(repo, text);
      }
    });
  }

  test("its links lead somewhere", () => {
    const links = [...pageText(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return true;
      const slug = (heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-");
      return (
        anchor !== undefined &&
        !pageText(target)
          .match(/^#+ .*/gm)
          .map(slug)
          .includes(anchor)
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test.each(["", ...Object.keys(COMMANDS)])(
  "create-agent %s --help has an example, and fits 80 columns",
  async (name) => {
    const { stdout, exitCode } = await scratch({}, { git: false }).cli([name, "--help"].filter(Boolean));
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`Examples:\n  create-agent ${name}`)]);
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  },
);
