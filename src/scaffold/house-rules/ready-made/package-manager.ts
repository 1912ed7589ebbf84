import { posix } from "node:path";
import type { Context } from "../../items/context.ts";
import { projectFiles, type ReadyMade } from "./ready-made.ts";

interface Manager {
  name: string;
  /** The subcommands that change what is installed or declared, the usual one first. */
  changes: string[];
  /** How to install, add and remove with it. */
  advice: [install: string, add: string, remove: string];
  /** Options with which it leaves the repo alone. */
  elsewhere?: string[];
  /** The stack takes a repo with this file for one of pip's. */
  lockFile?: string;
}

const usual = (name: string, install = "install"): Manager["advice"] => [
  `${name} ${install}`,
  `${name} add`,
  `${name} remove`,
];
const NODE = ["install", "add", "remove", "update"];

// biome-ignore format: a table
const ECOSYSTEMS: Manager[][] = [
  [
    {
      name: "npm", changes: ["install", "ci", "uninstall", "update", "dedupe", "prune", "link", "audit fix"],
      advice: ["npm install", "npm install", "npm uninstall"], elsewhere: ["--global", "--location=global", "--dry-run"],
    },
    { name: "pnpm", changes: NODE, advice: usual("pnpm"), elsewhere: ["--global"] },
    { name: "yarn", changes: NODE, advice: usual("yarn") },
    { name: "bun", changes: NODE, advice: usual("bun"), elsewhere: ["--global", "--dry-run"] },
  ],
  [
    { name: "pip", changes: ["install", "uninstall"], advice: ["pip install -r <file>", "pip install", "pip uninstall"], elsewhere: ["--dry-run"] },
    { name: "uv", changes: ["add", "remove", "sync", "lock"], advice: usual("uv", "sync") },
    { name: "poetry", changes: [...NODE, "sync", "lock"], advice: usual("poetry") },
    { name: "pdm", changes: [...NODE, "sync", "lock"], advice: usual("pdm") },
    {
      name: "pipenv", changes: ["install", "uninstall", "update", "sync", "lock"],
      advice: ["pipenv install", "pipenv install", "pipenv uninstall"], lockFile: "Pipfile",
    },
  ],
];

function ownManagers(context: Context): Manager[] {
  const names = context.stack.names.map((name) => name.split(" ")[0]);
  const files = projectFiles(context).map((file) => posix.basename(file));
  const byLock = ECOSYSTEMS.flat().filter(({ lockFile }) => lockFile && files.includes(lockFile));
  const byStack = ECOSYSTEMS.flat().filter(
    ({ name }) => names.includes(name) && !(name === "pip" && byLock[0]),
  );
  return [...byStack, ...byLock];
}

export const packageManager: ReadyMade = {
  summary: "only the repo's own package manager installs, adds and removes",
  suits(context) {
    const own = ownManagers(context).filter(({ name }) => name !== "npm" && name !== "pip");
    return own[0] && `packages are managed with ${own.map(({ name }) => name).join(" and ")}`;
  },
  unfit: [
    "No JavaScript or Python package manager was found here.",
    "Name the commands to stop: create-agent rule package-manager --command 'npm install *'",
  ],
  fit(context) {
    const own = ownManagers(context);
    const others = ECOSYSTEMS.filter((all) => all.some((each) => own.includes(each)))
      .flat()
      .filter((each) => !own.includes(each));
    if (!others[0]) return undefined;
    const advice = own.map(
      ({ name, advice: [install, add, remove] }) =>
        `This repo uses ${name}: run \`${install}\`, \`${add} <package>\` or \`${remove} <package>\`.`,
    );
    return {
      message: advice.join(" "),
      match: [
        {
          command: others.flatMap(({ name, changes }) => changes.map((verb) => `${name} ${verb} *`)),
          inProject: true,
          except: others.flatMap(({ name, elsewhere = [] }) =>
            elsewhere.map((option) => `${name} ${option} *`),
          ),
        },
      ],
      examples: {
        stops: others.slice(0, 2).map(({ advice: [, add] }) => `${add} example`),
        passes: [...own.map(({ advice: [, add] }) => `${add} example`), `${others[0].name} --version`],
      },
    };
  },
};
