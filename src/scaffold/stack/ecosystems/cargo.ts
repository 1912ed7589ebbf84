import { type Ecosystem, task } from "../toolchain.ts";

const TASKS = [
  task("test", "cargo test", "cargo test", "cargo nextest run"),
  task("build", "cargo build", "cargo build", "cargo check"),
  task("lint", "cargo clippy"),
  task("format", "cargo fmt"),
  task("audit", "cargo audit"),
  task("outdated", "cargo outdated"),
];

export const cargo: Ecosystem = {
  testPaths: ["**/tests.rs", "**/*_{test,tests}.rs", "**/benches/**"],
  usual: { test: ["cargo test"], build: ["cargo build"], lint: ["cargo clippy"], audit: ["cargo audit"] },
  detect(folder) {
    if (!folder.has("Cargo.toml")) return undefined;
    const manifest = folder.read("Cargo.toml");
    const edition = manifest.match(/^\s*edition\s*=\s*["'](\d{4})["']/m)?.[1] ?? "2021";
    return {
      name: "cargo",
      tasks: TASKS,
      testFramework: "Cargo's test harness",
      formatter: { files: ["**/*.rs"], command: ["rustfmt", "--edition", edition] },
      isWorkspace: /^\s*\[\s*workspace\b/m.test(manifest),
      manifest,
    };
  },
};
