import { type Ecosystem, task, when } from "../toolchain.ts";

const RSPEC = ["bundle exec rspec", "bin/rspec", "rspec"] as const;
const RAILS = ["bin/rails test", "bundle exec rails test"] as const;
const RAKE = ["bundle exec rake test", "rake test"] as const;
const AUDIT = [
  "bundle audit",
  "bundle exec bundle-audit",
  "bundle exec bundler-audit",
  "bundle-audit",
] as const;

export const bundler: Ecosystem = {
  testPaths: ["**/spec/**", "**/*_{spec,test}.rb"],
  usual: {
    test: [...RSPEC, ...RAILS, ...RAKE],
    lint: ["bundle exec rubocop"],
    audit: [...AUDIT],
    outdated: ["bundle outdated"],
  },
  detect(folder) {
    if (!folder.has("Gemfile")) return undefined;
    const manifest = folder.read("Gemfile", ...folder.matching(/\.gemspec$/)).replace(/^\s*#.*$/gm, "");
    const usesRspec = /\brspec\b/.test(manifest) || folder.has(".rspec") || folder.folders.includes("spec");
    const tests = usesRspec ? RSPEC : /["']rails["']/.test(manifest) ? RAILS : RAKE;
    // A Gemfile often only brings a tool, such as CocoaPods or fastlane.
    const isProject = folder.path === "" && !/\b(cocoapods|fastlane)\b/.test(manifest);
    const hasTests = isProject || usesRspec || folder.has("Rakefile") || folder.folders.includes("test");
    const usesRubocop = /\brubocop\b/.test(manifest) || folder.has(".rubocop.yml");
    const format = ["bundle", "exec", "rubocop", "--fix-layout", "--fail-level", "fatal"];
    return {
      name: "bundler",
      tasks: [
        ...when(hasTests, task("test", tests[0], ...tests)),
        ...when(usesRubocop, task("lint", "bundle exec rubocop")),
        ...when(usesRubocop, task("format", format.join(" "))),
        task("audit", AUDIT[0], ...AUDIT),
        task("outdated", "bundle outdated"),
      ],
      testFramework: usesRspec ? "RSpec" : hasTests ? "Minitest" : undefined,
      formatter: usesRubocop ? { files: ["**/*.{rb,rake}"], command: format } : undefined,
      manifest,
    };
  },
};
