import { type Ecosystem, type Job, task } from "../toolchain.ts";

const TARGETS: [Job, string[]][] = [
  ["test", ["test", "tests", "check"]],
  ["build", ["build", "all"]],
  ["lint", ["lint", "vet"]],
  ["format", ["format", "fmt"]],
  ["audit", ["audit"]],
];

const REWRITES =
  /^\t[^#\n]*(--(fix|write|autocorrect)(?![-\w]*(dry|type)|=false)|\b(gofmt|goimports|prettier)\b.* -w\b)/m;

export const make: Ecosystem = {
  testPaths: [],
  usual: { test: ["make test"], build: ["make build"], lint: ["make lint"] },
  detect(folder) {
    const text = folder.read(
      ...["GNUmakefile", "makefile", "Makefile"].filter((name) => folder.has(name)).slice(0, 1),
    );
    const rules = [...text.matchAll(/^ *(\w[\w .\t-]*):(?!:?=)(.*(?:\n\t.*)*)/gm)];
    const namesOf = (some: RegExpExecArray[]) =>
      new Set(some.flatMap(([, names = ""]) => names.split(/\s+/)));
    const targets = namesOf(rules);
    const rewriting = namesOf(rules.filter(([, , recipe = ""]) => REWRITES.test(recipe)));
    const tasks = TARGETS.flatMap(([job, names]) => {
      const name = names.find(
        (candidate) => targets.has(candidate) && (job === "format" || !rewriting.has(candidate)),
      );
      return name ? [task(job, `make ${name}`)] : [];
    });
    return tasks.length > 0 ? { name: "make", tasks, isWorkspace: true, manifest: "" } : undefined;
  },
};
