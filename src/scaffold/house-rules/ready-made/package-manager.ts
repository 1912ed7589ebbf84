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
  /** At the root, this tells where the stack does not. */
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
      lockFile: "package-lock.json",
    },
    { name: "pnpm", changes: NODE, advice: usual("pnpm"), elsewhere: ["--global"], lockFile: "pnpm-lock.yaml" },
    { name: "yarn", changes: [...NODE, "workspaces focus"], advice: usual("yarn"), lockFile: "yarn.lock" },
    { name: "bun", changes: NODE, advice: usual("bun"), elsewhere: ["--global", "--dry-run"], lockFile: "bun.lock" },
  ],
  [
    { name: "pip", changes: ["install", "uninstall"], advice: ["pip install -r <file>", "pip install", "pip uninstall"], elsewhere: ["--dry-run", "--user"] },
    { name: "uv", changes: ["add", "remove", "sync", "lock", "pip install", "pip uninstall", "pip sync"], advice: usual("uv", "sync"), lockFile: "uv.lock" },
    { name: "poetry", changes: [...NODE, "sync", "lock"], advice: usual("poetry"), lockFile: "poetry.lock" },
    { name: "pdm", changes: [...NODE, "sync", "lock"], advice: usual("pdm"), lockFile: "pdm.lock" },
    {
      name: "pipenv", changes: ["install", "uninstall", "update", "sync", "lock"],
      advice: ["pipenv install", "pipenv install", "pipenv uninstall"], lockFile: "Pipfile",
    },
  ],
];

function ownManagers(context: Context): Manager[] {
  const names = context.stack.names.map((name) => name.split(" ")[0]);
  const files = projectFiles(context);
  const hasLock = ({ name, lockFile }: Manager) =>
    files.some((file) => (name === "pipenv" ? posix.basename(file) : file) === lockFile);
  return ECOSYSTEMS.flatMap((all) => {
    const [byStack, byLock] = [all.filter(({ name }) => names.includes(name)), all.filter(hasLock)];
    // The stack leaves a minor language out, and takes a repo with a Pipfile for one of pip's.
    return byLock[0] && byStack.every(({ name }) => name === "pip") ? byLock : byStack;
  });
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
