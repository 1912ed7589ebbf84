import { type Ecosystem, spare, type Tool, task, toolchainOf } from "../toolchain.ts";

const TOOLS: Tool[] = [
  {
    tasks: [task("test", "mix test"), task("build", "mix compile"), spare(task("lint", "mix compile"))],
    testFramework: "ExUnit",
  },
  {
    tasks: ["mix deps.unlock --check-unused", "mix deps.get --check-locked"].map((run) =>
      spare({ job: "lint", run, allow: [run] }),
    ),
  },
  { dependency: /^excoveralls$/, tasks: [spare(task("test", "mix coveralls"))] },
  // An operand could be `gen.config`, which writes.
  {
    dependency: /^credo$/,
    tasks: [
      {
        job: "lint",
        run: "mix credo",
        allow: [
          "mix credo",
          "mix credo */*",
          "mix credo --strict",
          "mix credo --strict */*",
          "mix credo suggest *",
        ],
      },
    ],
  },
  // Some of its options write its configuration.
  {
    dependency: /^sobelow$/,
    tasks: [
      spare({
        job: "lint",
        run: "mix sobelow",
        allow: ["", " --exit", " --config"].map((option) => `mix sobelow${option}`),
      }),
    ],
  },
  { dependency: /^dialyxir$/, tasks: [task("lint", "mix dialyzer")] },
  {
    config: /^\.formatter\.exs$/,
    tasks: [task("lint", "mix format --check-formatted"), task("format", "mix format")],
    formatter: { files: ["**/*.{ex,exs}"], command: ["mix", "format"] },
  },
  { dependency: /^mix_audit$/, tasks: [task("audit", "mix deps.audit")] },
  { tasks: [task("audit", "mix hex.audit"), task("outdated", "mix hex.outdated")] },
];

export const mix: Ecosystem = {
  manifests: /^mix\.exs$/,
  extensions: ["ex", "exs"],
  testPaths: ["**/*_test.exs"],
  usual: { test: ["mix test"], build: ["mix compile"], lint: ["mix format --check-formatted"] },
  detect(folder) {
    const names = folder.names("mix.exs");
    return { ...toolchainOf("mix", TOOLS, folder, names), isWorkspace: names.includes("apps_path") };
  },
};
