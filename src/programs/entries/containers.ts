import { DELETES_REMOTE, destroysWith } from "../destroying.ts";
import { argumentsFit, asks, many, maybe, OPERAND, oneOf, REST } from "../forms.ts";
import type { Prints, Program } from "../program.ts";
import { each, forms, only, spelled, subcommands } from "../reading/common-rules.ts";
import type { ReadRule } from "../reading/rule.ts";
import { elsewhere } from "../wrapping/common-wrappers.ts";
import { inDocker, inPod } from "../wrapping/containers.ts";
import { afterRemoteDashes, inContainer, remotely } from "../wrapping/remote.ts";

/** Containers, clusters and what deploys to them. */
export function containerPrograms(): Program[] {
  // biome-ignore format: a table
  const compose: ReadRule = {
    valued: [
      "-f", "-p", "--file", "--project-name", "--profile", "--env-file", "--project-directory", "--ansi",
    ],
    closed: true,
    verbs: {
      ...each(["ps", "logs", "ls", "images", "top", "port", "version", "events", "stats"]),
      config: { refused: ["-o", "--output", "--lock-image-digests"] },
    },
  };
  // biome-ignore format: a table
  const kubectlWriters = [
    "--kubeconfig", "--cache-dir", "--profile", "--profile-output", "--log-file", "--log-dir",
    "--output-directory",
  ];
  const helped = oneOf("run", "exec", "build", "up", "down", "pull", "push", "rm", "prune", "create", "cp");
  const dockerHelp = [
    oneOf("compose", [maybe("compose", "image", "container", "volume", "network"), helped]),
    "--help",
  ];
  const name = /^\w[\w=.:/^$-]*$/;
  const filters = many([oneOf("-f", "--filter"), name], /^--filter=\w[\w=.:/^$-]*$/, name);
  const listsIds = [maybe("compose"), many(["-f", name]), "ps", filters, /^-qf?$/, filters];
  const printsIds: Prints = { content: (command) => argumentsFit(command, listsIds) && "ids" };
  const runsInContainer = [elsewhere(inDocker), remotely(inContainer)];
  const runsInPod = [elsewhere(inPod), remotely(afterRemoteDashes)];
  const destroysStack = destroysWith(DELETES_REMOTE, [
    many(/^-/),
    oneOf(/^destroy/, ["apply", REST, /-destroy/]),
    REST,
  ]);
  // biome-ignore format: a table
  const dockerReads: ReadRule = {
    valued: ["-H", "--host", "--context"],
    closed: true,
    verbs: {
      ...each([
        "ps", "logs", "images", "inspect", "version", "info", "top", "port", "stats", "diff", "history",
        "events", "search", "help",
      ]),
      ...each(
        [
          "container", "image", "volume", "network", "context", "system", "service", "stack", "node",
          "plugin", "secret", "config", "manifest",
        ],
        subcommands([
          "ls", "list", "ps", "inspect", "logs", "top", "port", "stats", "diff", "history", "df", "info",
          "show", "events", "services",
        ]),
      ),
      ...each(["buildx", "builder"], {
        closed: true,
        verbs: { ...each(["ls", "du", "version"]), imagetools: subcommands(["inspect"]) },
      }),
      compose,
    },
  };
  const terraformReads: ReadRule = spelled(
    [
      maybe(/^-chdir=/),
      oneOf(
        /^(-?version|providers)$/,
        ["workspace", oneOf("list", "show")],
        [
          oneOf(["state", "list"], ["state", "show"], "output", "show"),
          many("-json", "-raw", "-no-color"),
          maybe(OPERAND),
        ],
        ["fmt", many("-diff", "-recursive"), "-check", many("-diff", "-recursive", OPERAND)],
      ),
    ],
    "`show`, `output`, `state list` or `fmt -check`",
  );
  // biome-ignore format: a table
  return [
    {
      names: ["docker"],
      wraps: runsInContainer,
      reads: dockerReads,
      about: asks("-v", dockerHelp),
      prints: printsIds,
    },
    {
      names: ["podman"],
      wraps: runsInContainer,
      reads: dockerReads,
      about: asks(dockerHelp),
      prints: printsIds,
    },
    {
      names: ["docker-compose"],
      wraps: runsInContainer,
      reads: compose,
      about: asks(),
      prints: printsIds,
    },
    {
      names: ["kubectl"],
      wraps: runsInPod,
      reads: {
        valued: ["-n", "-o", "--namespace", "--context", "--output"],
        closed: true,
        verbs: {
          ...each(
            [
              "get", "describe", "logs", "top", "explain", "version", "events", "api-resources",
              "api-versions", "cluster-info",
            ],
            {
              // kubectl reads `_` in an option's name as `-`.
              refused: kubectlWriters,
              check: (_, __, args) =>
                args.some(({ text }) => /^--[^=]*_/.test(text)) ? "spell its options with dashes" : undefined,
            },
          ),
          config: forms(
            ["view", "current-context", "get-contexts *", "get-clusters"],
            ["--minify"],
            ["-o", "--output"],
          ),
          auth: forms(["can-i *", "whoami"], ["-A", "--list"], ["-n", "--namespace"]),
          rollout: {
            closed: true,
            verbs: { ...each(["status", "history"], { valued: ["-n", "--namespace"], closed: true }) },
          },
          kustomize: only([], 1),
        },
      },
      about: asks(),
    },
    {
      names: ["helm"],
      reads: forms(
        [
          "list", "ls", "status *", "get *", "history *", "show *", "search *", "template *", "lint *",
          "repo list", "dependency list *", "version", "env",
        ],
        ["-A", "-a", "--all", "--all-namespaces", "--short", "--strict", "--debug"],
        [
          "-n", "-o", "-f", "--namespace", "--output", "--values", "--set", "--version", "--revision",
          "--kube-context",
        ],
      ),
      about: asks(),
    },
    {
      names: ["terraform"],
      takesSuffix: true,
      reads: terraformReads,
      about: asks("-v"),
      destroys: destroysStack,
    },
    { names: ["tofu"], takesSuffix: true, reads: terraformReads, destroys: destroysStack },
    {
      names: ["aws"],
      takesSuffix: true,
      // Most `get-` commands are left out, since some write to the file that they are given.
      reads: spelled(
        [
          many([oneOf("--profile", "--region", "--output"), OPERAND]),
          oneOf([/^(?!configure|history)[a-z][a-z\d-]*$/, /^(list|describe)-[a-z\d-]+$/], ["s3", "ls"], ["sts", "get-caller-identity"], ["logs", "tail"]),
          many(/^(?!--cli-)/),
        ],
        "`aws <service> list-...` or `describe-...`",
      ),
      about: asks(),
      destroys: destroysWith(DELETES_REMOTE, [REST, "s3", oneOf("rb", ["rm", REST, /^--recursive/]), REST]),
    },
    { names: ["gcloud"], about: asks() },
    { names: ["oc"], wraps: runsInPod },
    { names: ["podman-compose"], wraps: runsInContainer, prints: printsIds },
    { names: ["pulumi"], takesSuffix: true, destroys: destroysStack },
    { names: ["minikube"], prints: { setup: true } },
  ];
}
