import { type Table, tableAt } from "../formats.ts";
import { type Ecosystem, type Job, spare, type Tool, task, toolchainOf, when } from "../toolchain.ts";

/** In a Composer script, vendor/bin is on the PATH. */
const bin = (job: Job, tool: string) =>
  task(job, `vendor/bin/${tool}`, `vendor/bin/${tool}`, `php vendor/bin/${tool}`, tool);
const formats = (...command: string[]) => ({ files: ["**/*.php"], command });

const PHPUNIT_CONFIG = /^phpunit(\.dist)?\.xml/;
/** With no configuration beside the manifest, it must be told where one is. */
const BARE_PHPUNIT: Tool = {
  dependency: /phpunit/,
  tasks: [{ ...bin("test", "phpunit"), adopts: /^(-c |--configuration[ =])\w[\w./-]*$/ }],
  testFramework: "PHPUnit",
};

const ARTISAN: Tool = { config: /^artisan$/, tasks: [task("test", "php artisan test")] };

/** Lumen has no `artisan test`, nor has Laravel before 7. */
const hasArtisanTest = (required: Table) =>
  !required["laravel/lumen-framework"] && !/^\D*[4-6]\.[^|]*$/.test(String(required["laravel/framework"]));

const TOOLS: Tool[] = [
  { dependency: /^pestphp\/pest$/, tasks: [bin("test", "pest")], testFramework: "Pest" },
  {
    dependency: /^symfony\/phpunit-bridge$/,
    tasks: [
      spare(bin("test", "simple-phpunit")),
      spare(task("test", "php bin/phpunit", "php bin/phpunit", "bin/phpunit")),
    ],
  },
  { config: PHPUNIT_CONFIG, tasks: [bin("test", "phpunit")], testFramework: "PHPUnit" },
  {
    dependency: /^codeception\/codeception$/,
    tasks: [bin("test", "codecept run")],
    testFramework: "Codeception",
  },
  {
    dependency: /^laravel\/sail$/,
    tasks: ["sail test", "sail artisan test"].map((tool) => ({ ...bin("test", tool), isContained: true })),
  },
  {
    dependency: /phpstan|larastan/,
    config: /^phpstan.*\.neon/,
    tasks: [
      bin("lint", "phpstan analyse"),
      spare(bin("lint", "phpstan analyze")),
      spare({ job: "lint", run: "vendor/bin/phpstan", allow: ["vendor/bin/phpstan"] }),
    ],
  },
  { dependency: /^vimeo\/psalm$/, tasks: [bin("lint", "psalm")] },
  {
    dependency: /^laravel\/pint$/,
    tasks: [bin("lint", "pint --test"), bin("format", "pint")],
    formatter: formats("vendor/bin/pint"),
  },
  {
    dependency: /\/php-cs-fixer$/,
    tasks: [
      bin("lint", "php-cs-fixer fix --dry-run"),
      spare(bin("lint", "php-cs-fixer check")),
      bin("format", "php-cs-fixer fix"),
    ],
    formatter: formats("vendor/bin/php-cs-fixer", "fix"),
  },
  {
    dependency: /^rector\/rector$/,
    tasks: ["rector --dry-run", "rector process --dry-run"].map((check) => spare(bin("lint", check))),
  },
  {
    dependency: /^symfony\/framework-bundle$/,
    tasks: [
      spare(task("lint", "bin/console lint:container", "bin/console lint:*", "php bin/console lint:*")),
    ],
  },
  { dependency: /php_codesniffer$/, config: /^\.?phpcs\.xml/, tasks: [bin("lint", "phpcs")] },
  { tasks: [task("audit", "composer audit"), task("outdated", "composer outdated")] },
];

export const composer: Ecosystem = {
  manifests: /^composer\.json$/,
  extensions: ["php"],
  testPaths: ["**/*Test.php", "**/Tests/**"],
  usual: {
    test: ["composer test", "vendor/bin/phpunit", "vendor/bin/pest", "php artisan test"],
    lint: ["vendor/bin/phpstan analyse"],
    audit: ["composer audit"],
  },
  detect(folder) {
    const manifest = folder.parsed("composer.json", "JSON");
    const packages = Object.keys({ ...tableAt(manifest, "require"), ...tableAt(manifest, "require-dev") });
    const toolchain = toolchainOf(
      "composer",
      [
        ...when(hasArtisanTest(tableAt(manifest, "require")), ARTISAN),
        ...TOOLS,
        ...when(!folder.matching(PHPUNIT_CONFIG)[0], BARE_PHPUNIT),
      ],
      folder,
      packages,
    );
    // A monorepo's root replaces its packages, and tests them all.
    return { ...toolchain, isWorkspace: Boolean(manifest.replace) };
  },
};
