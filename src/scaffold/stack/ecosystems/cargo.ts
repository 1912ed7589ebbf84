import { tableAt, textsIn } from "../formats.ts";
import { type Ecosystem, spare, task } from "../toolchain.ts";

const TASKS = [
  task("build", "cargo build"),
  task("lint", "cargo clippy", "cargo clippy", "cargo check"),
  spare({
    job: "lint",
    run: "cargo fmt --check",
    allow: ["", " --all"].flatMap((all) => [`cargo fmt${all} --check`, `cargo fmt${all} -- --check`]),
  }),
  task("format", "cargo fmt"),
  task("audit", "cargo audit"),
  task("outdated", "cargo outdated"),
];

export const cargo: Ecosystem = {
  manifests: /^Cargo\.toml$/,
  extensions: ["rs"],
  testPaths: ["**/tests.rs", "**/*_{test,tests}.rs", "**/benches/**"],
  usual: { test: ["cargo test"], build: ["cargo build"], lint: ["cargo clippy"], audit: ["cargo audit"] },
  detect(folder) {
    const manifest = folder.parsed("Cargo.toml", "TOML");
    const edition = folder
      .lineage()
      .map((home) => home.parsed("Cargo.toml", "TOML"))
      .flatMap((each) => [tableAt(each, "package").edition, tableAt(each, "workspace", "package").edition])
      .find((year) => typeof year === "string" && /^\d{4}$/.test(year));
    const { members, "default-members": defaults } = tableAt(manifest, "workspace");
    // Without the option, only the root's own package or the default members are tested.
    const scope = manifest.package && members ? " --workspace" : "";
    const adopts = defaults && !scope ? /^--(all-features|workspace|all)$/ : /^--all-features$/;
    // One that turns on nothing else is often the switch for nightly's benchmarks.
    const feature = ["test", "testing"].find((name) => textsIn(tableAt(manifest, "features")[name])[0]);
    const test = (start: string) => ({
      ...task("test", start + scope + (feature ? ` --features=${feature}` : ""), start),
      adopts,
      trustsGuides: true,
      adoptsIfAlways: /^--features[ =]\w[\w,/-]*$/,
    });
    return {
      name: "cargo",
      tasks: [test("cargo test"), spare(test("cargo nextest run")), ...TASKS],
      testFramework: "Cargo's test harness",
      formatter: { files: ["**/*.rs"], command: ["rustfmt", "--edition", String(edition ?? "2021")] },
      isWorkspace: Boolean(manifest.workspace),
      dependencies: [manifest, manifest.workspace].flatMap((owner) =>
        Object.entries(tableAt(owner, "dependencies")).flatMap(([name, entry]) => [
          name,
          String(tableAt(entry).features ?? ""),
        ]),
      ),
    };
  },
};
