import type { Folder } from "../folder.ts";
import { tableAt } from "../formats.ts";
import {
  MANAGERS,
  type Manager,
  managerOf,
  packageScripts,
  packagesOf,
  scriptSpellings,
  taskGraph,
} from "../runners/packages.ts";
import {
  type Ecosystem,
  type Job,
  spare,
  type Task,
  type Tool,
  task,
  toolchainOf,
  when,
} from "../toolchain.ts";

const EXEC: Record<Manager, string[]> = {
  npm: ["npx"],
  pnpm: ["npx", "pnpm", "pnpm exec"],
  yarn: ["npx", "yarn", "yarn exec"],
  bun: ["npx", "bunx", "bun x"],
  deno: ["npx"],
};

/** Tools that an agent may also call directly, by the package that brings each. */
const TOOLS: [Job, dependency: string, command: string][] = [
  ["test", "vitest", "vitest"],
  ["test", "jest", "jest"],
  ["test", "mocha", "mocha"],
  ["test", "ava", "ava"],
  ["test", "@playwright/test", "playwright test"],
  ["lint", "eslint", "eslint"],
  ["lint", "oxlint", "oxlint"],
  ["lint", "@biomejs/biome", "biome check"],
  ["lint", "typescript", "tsc --noEmit"],
];

/** Further checks that pass, and that a prompt names only if CI runs them. */
// biome-ignore format: a table
const SPARE_TOOLS: [Job, dependency: string, ...commands: string[]][] = [
  ["test", "@angular/cli", "ng test"],
  ["lint", "@biomejs/biome", "biome lint", "biome ci", "biome format", "@biomejs/biome check", "@biomejs/biome ci"],
  ["lint", "prettier", "prettier --check", "prettier -l"],
  ["lint", "angular-eslint", "ng lint"],
  ["lint", "@angular-eslint/builder", "ng lint"],
  ["lint", "eslint-config-next", "next lint"],
  ["lint", "vue-tsc", "vue-tsc --noEmit"],
  ["lint", "nuxt", "nuxt typecheck", "nuxi typecheck"],
  ["lint", "svelte-check", "svelte-check"],
  ["lint", "@astrojs/check", "astro check"],
  ["lint", "@typescript/native-preview", "tsgo --noEmit"],
  ["lint", "stylelint", "stylelint"],
  ["lint", "xo", "xo"],
  ["lint", "knip", "knip"],
  ["lint", "nx", "nx format:check"],
];

const WEB_FILES = "js,jsx,mjs,cjs,ts,tsx,mts,cts,json,jsonc,css";
const FORMATTERS: Tool[] = [
  {
    dependency: /^prettier$/,
    config: /^\.prettierrc|^prettier\.config\./,
    formatter: {
      files: [`**/*.{${WEB_FILES},scss,less,html,vue,md,yaml,yml}`],
      command: ["prettier", "--write"],
    },
  },
  {
    dependency: /^@biomejs\/biome$/,
    config: /^biome\.jsonc?$/,
    formatter: {
      files: [`**/*.{${WEB_FILES}}`],
      command: ["biome", "format", "--write", "--no-errors-on-unmatched"],
    },
  },
];

const IN_EVERY_PACKAGE: [Job, script: string][] = [
  ["test", "test"],
  ["build", "build"],
  ["lint", "lint"],
  ["lint", "typecheck"],
  ["lint", "type-check"],
  ["lint", "check-types"],
];

const isBerry = (home: Folder) =>
  home.has(".yarnrc.yml") || /^yarn@[2-9]/.test(String(home.parsed("package.json", "JSON").packageManager));

/** How one command runs a script in all of a workspace's packages. */
function everywhere(folder: Folder, manager: Manager, script: string): string[] {
  const through = (tool: string, forms: string[]) =>
    [...EXEC[manager].map((exec) => `${exec} ${tool}`), tool].flatMap((start) =>
      forms.map((form) => `${start} ${form}`),
    );
  if (folder.has("turbo.json", "turbo.jsonc")) return through("turbo", [`run ${script}`, script]);
  if (folder.has("nx.json"))
    return through("nx", [
      ...["run-many", "affected"].flatMap((verb) => [`${verb} -t ${script}`, `${verb} --target=${script}`]),
      script,
      `${script} **`,
    ]);
  const yarn = isBerry(folder) ? "yarn workspaces foreach -A run" : "yarn workspaces run";
  const start = {
    npm: "npm run --workspaces --if-present",
    pnpm: "pnpm -r run",
    bun: "bun run --workspaces",
    yarn,
    deno: "deno task -r",
  };
  return [`${start[manager]} ${script}`];
}

function workspaceTasks(folder: Folder, manager: Manager): Task[] {
  const packages = packagesOf(folder);
  // Nx's plugins make targets that no file lists.
  const isByPlugin = (script: string) =>
    folder.has("nx.json") && (!script.includes("type") || folder.read("nx.json").includes(`"${script}"`));
  const isAnywhere = (script: string) =>
    isByPlugin(script) ||
    packages.some((each) =>
      [...when(each !== folder, packageScripts), ...when(folder.has("nx.json"), taskGraph)].some((runner) =>
        runner.read(each)?.scripts.has(script),
      ),
    );
  return IN_EVERY_PACKAGE.filter(([, script]) => isAnywhere(script)).map(([job, script]) => {
    const spellings = everywhere(folder, manager, script);
    return task(job, spellings[0] as string, ...spellings);
  });
}

function auditTasks(manager: Manager, home: Folder): Task[] {
  if (manager === "yarn" && isBerry(home)) return [task("audit", "yarn npm audit")];
  // With an option, `deno outdated` updates.
  if (manager === "deno") return [{ job: "outdated", run: "deno outdated", allow: ["deno outdated"] }];
  return [task("audit", `${manager} audit`), task("outdated", `${manager} outdated`)];
}

export const node: Ecosystem = {
  manifests: /^package\.json$/,
  extensions: ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte"],
  testPaths: ["**/*.{test,spec}.*", "**/__{tests,mocks,snapshots,fixtures}__/**", "**/e2e/**"],
  usual: {
    test: [
      ...MANAGERS.flatMap((m) => [`${m} test`, `${m} run test`]),
      "npx vitest",
      "npx jest",
      "node --test",
    ],
    build: MANAGERS.flatMap((manager) => scriptSpellings(manager, "build")),
    lint: MANAGERS.flatMap((manager) =>
      ["lint", "typecheck"].flatMap((name) => scriptSpellings(manager, name)),
    ),
    audit: [...MANAGERS.map((manager) => `${manager} audit`), "yarn npm audit"],
    outdated: MANAGERS.map((manager) => `${manager} outdated`),
  },
  detect(folder) {
    const json = folder.parsed("package.json", "JSON");
    const { manager, home } = managerOf(folder);
    const dependencies = Object.keys({
      ...tableAt(json, "dependencies"),
      ...tableAt(json, "devDependencies"),
    });
    const isWorkspace = Boolean(json.workspaces) || folder.has("pnpm-workspace.yaml", "nx.json");
    const direct = (job: Job, command: string) =>
      task(
        job,
        `npx ${command === "vitest" ? "vitest run" : command}`,
        ...EXEC[manager].map((exec) => `${exec} ${command}`),
      );
    const tools = TOOLS.filter(([, dependency]) => dependencies.includes(dependency));
    const usesNodeTest = /\bnode\b.* --test\b/.test(String(tableAt(json, "scripts").test));
    // Tests in a browser need the server or the settings that their script brings.
    const needsScript = (command: string) =>
      command === "playwright test" &&
      Object.entries(tableAt(json, "scripts")).some(
        ([name, code]) => /^(test[:_-])?e2e$/.test(name) && String(code).includes(command),
      );
    const fanned = isWorkspace ? workspaceTasks(folder, manager) : [];
    const alone = [
      ...tools.map(([job, , command]) => ({ ...direct(job, command), isSpare: needsScript(command) })),
      ...SPARE_TOOLS.flatMap(([job, dependency, ...commands]) =>
        (dependencies.includes(dependency) ? commands : []).map((command) => spare(direct(job, command))),
      ),
      ...when(manager === "bun", task("test", "bun test")),
      ...when(usesNodeTest, task("test", "node --test")),
    ];
    return {
      ...toolchainOf(manager, FORMATTERS, folder, dependencies),
      tasks: [
        ...fanned,
        ...alone.map((each) =>
          each.job === "lint" && fanned.some(({ job }) => job === "lint") ? spare(each) : each,
        ),
        ...(home === folder || folder.path === "" ? auditTasks(manager, home) : []),
      ],
      testFramework: tools.find(([job]) => job === "test")?.[1] ?? (usesNodeTest ? "node:test" : undefined),
      isWorkspace,
    };
  },
};
