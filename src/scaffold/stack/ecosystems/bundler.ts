import { isCheckName, prerequisitesOf } from "../rakefile.ts";
import { type Ecosystem, spare, type Task, type Tool, task, toolchainOf, when } from "../toolchain.ts";

const RSPEC = ["bundle exec rspec", "bin/rspec", "rspec"] as const;
const RAILS = ["bin/rails test", "bundle exec rails test"] as const;
const RAKE = ["bundle exec rake test", "rake test"] as const;
const TEST_TASK = /^task[ (]+(:test|test:)(?!\w)/m;
const DEFAULT_TASK: Task = { job: "test", run: "bundle exec rake", allow: ["bundle exec rake"] };
const ONE_FILE = ["-Itest", "-Ilib:test", "-Ilib -Itest"].flatMap((paths) =>
  ["bundle exec ruby", "ruby"].map((ruby) => `${ruby} ${paths} test/*test*.rb`),
);
const AUDIT = [
  "bundle audit",
  "bundle exec bundle-audit",
  "bundle exec bundler-audit",
  "bundle-audit",
] as const;
const FORMAT = ["bundle", "exec", "rubocop", "--fix-layout", "--fail-level", "fatal"];

const binstubs = (tool: string) => [`bundle exec ${tool}`, `bin/${tool}`, tool];

/** Such a Rakefile may have no `test`, and Rake then takes the folder for a task that is done. */
function testsByDefault(rakefile: string): boolean {
  const names = prerequisitesOf(rakefile, "default");
  return (
    !TEST_TASK.test(rakefile) &&
    !names.includes("test") &&
    names.some((name) => /\b(test:\w|specs?\b)/.test(name)) &&
    names.every(isCheckName)
  );
}

const TOOLS: Tool[] = [
  {
    dependency: /^rubocop/,
    config: /^\.rubocop\.yml$/,
    tasks: [task("lint", "bundle exec rubocop", ...binstubs("rubocop")), task("format", FORMAT.join(" "))],
    formatter: { files: ["**/*.{rb,rake}"], command: FORMAT },
  },
  { dependency: /^standard$/, config: /^\.standard\.yml$/, tasks: [task("lint", "bundle exec standardrb")] },
  {
    dependency: /^sorbet/,
    tasks: [task("lint", "bundle exec srb tc", ...binstubs("srb tc"), "bundle exec srb typecheck")],
  },
  { dependency: /^brakeman$/, tasks: [spare(task("lint", "bundle exec brakeman", ...binstubs("brakeman")))] },
  { tasks: [task("audit", AUDIT[0], ...AUDIT), task("outdated", "bundle outdated")] },
];

export const bundler: Ecosystem = {
  manifests: /^Gemfile$/,
  extensions: ["rb"],
  testPaths: ["**/spec/**", "**/*_{spec,test}.rb"],
  usual: {
    test: [...RSPEC, ...RAILS, ...RAKE],
    lint: ["bundle exec rubocop"],
    audit: [...AUDIT],
    outdated: ["bundle outdated"],
  },
  detect(folder) {
    const gemspecs = folder.matching(/\.gemspec$/);
    const gems = folder.names("Gemfile", ...gemspecs);
    const uses = (pattern: RegExp) => gems.some((gem) => pattern.test(gem));
    const usesRspec =
      uses(/^rspec(-rails|-core)?$/) ||
      folder.has(".rspec") ||
      (folder.folders.includes("spec") && !uses(/^minitest/));
    const rakefile = folder.read("Rakefile");
    // Above several gems, RSpec alone finds no specs.
    const isAbove = !folder.folders.includes("spec") && TEST_TASK.test(rakefile);
    const usual = usesRspec ? RSPEC : gems.includes("rails") && gemspecs.length === 0 ? RAILS : RAKE;
    const tests = usesRspec && isAbove ? RAKE : usual;
    // A Gemfile often only brings a tool, such as CocoaPods or fastlane.
    const isProject = folder.path === "" && !uses(/^(cocoapods|fastlane|danger|github-pages)$/);
    const hasTests = isProject || usesRspec || folder.has("Rakefile") || folder.folders.includes("test");
    const testing: Tool = {
      tasks: [
        ...when(tests === RAKE && testsByDefault(rakefile), DEFAULT_TASK),
        task("test", tests[0], ...tests),
        ...when(
          tests !== RAILS && folder.hasAt("bin/rails") && folder.folders.includes("test"),
          spare(task("test", RAILS[0], ...RAILS)),
        ),
        ...when(usesRspec, spare(task("test", "bundle exec rake spec"))),
        ...when(usesRspec && isAbove, spare(task("test", RSPEC[0], ...RSPEC))),
        ...when(!usesRspec, spare(task("test", tests[0], ...ONE_FILE))),
      ],
      testFramework: usesRspec ? "RSpec" : "Minitest",
    };
    return toolchainOf("bundler", [...when(hasTests, testing), ...TOOLS], folder, gems);
  },
};
