import { deployScripts } from "./deploy-scripts.ts";
import { projectFiles, type ReadyMade } from "./ready-made.ts";

/** Each program's subcommands that change a live system, and what makes one of them only a rehearsal. */
type Deployer = [program: string, changes: string[], rehearsals?: string[]];

// biome-ignore format: a table
const INFRASTRUCTURE = ["apply", "destroy", "import", "taint", "force-unlock", "state rm", "state mv", "state push", "state replace-provider"];
// biome-ignore format: a table
const CLUSTER = [
  "apply", "create", "delete", "replace", "patch", "edit", "scale", "autoscale", "set", "label", "annotate", "expose",
  "run", "drain", "cordon", "uncordon", "taint", "rollout restart", "rollout undo", "rollout pause", "rollout resume",
  "argo rollouts promote",
];
// biome-ignore format: a table
const DEPLOYERS: Deployer[] = [
  ["terraform", INFRASTRUCTURE, ["--dry-run"]],
  ["tofu", INFRASTRUCTURE, ["--dry-run"]],
  ["terragrunt", ["apply", "destroy"]],
  ["pulumi", ["up", "destroy"], ["--preview-only"]],
  ["cdk", ["deploy", "destroy"]],
  ["kubectl", CLUSTER, ["--dry-run", "--local", "apply view-last-applied"]],
  ["helm", ["install", "upgrade", "uninstall", "rollback", "secrets install", "secrets upgrade"], ["--dry-run"]],
  ["helmfile", ["apply", "sync", "destroy"]],
  ["argocd", ["app sync", "app rollback", "app delete"], ["--dry-run"]],
  ["skaffold", ["run", "deploy", "delete"]],
  ["ansible-playbook", [""], ["--check", "--syntax-check", "--list-*", "--help", "--version"]],
  ["docker", ["stack deploy"]],
  ["vercel", ["deploy", "redeploy", "promote", "rollback", "remove"]],
  ["netlify", ["deploy"]],
  ["fly", ["deploy", "launch", "apps destroy", "secrets set", "secrets unset", "scale count"], ["--build-only", "--no-deploy"]],
  ["wrangler", ["deploy", "pages deploy", "versions deploy", "rollback", "delete", "secret put", "secret delete"], ["--dry-run"]],
  ["firebase", ["deploy"], ["--dry-run"]],
  ["serverless", ["deploy", "remove"], ["deploy list"]],
  ["sam", ["deploy", "sync", "delete"], ["--no-execute-changeset"]],
  ["sst", ["deploy", "remove"]],
  ["aws", ["cloudformation deploy", "cloudformation *te-stack", "lambda update-function-code", "ecs update-service"], ["--no-execute-changeset", "--dry-run"]],
  ["gcloud", ["run deploy", "app deploy", "functions deploy"]],
  ["az", ["deployment * create", "webapp up", "webapp deploy"], ["--what-if"]],
  ["azd", ["up", "deploy", "provision", "down"], ["--preview"]],
  ["supabase", ["db push", "functions deploy"], ["--dry-run", "--local"]],
  ["nomad", ["run", "job run", "job stop"]],
  ["cap", ["* deploy"], ["--dry-run"]],
  ["eas", ["submit", "update", "deploy"]],
  ["railway", ["up"]],
  ["kamal", ["deploy", "redeploy", "rollback"]],
  ["eb", ["deploy"]],
  ["heroku", ["container:release", "rollback", "releases:rollback"]],
  ["git", ["push heroku"], ["--dry-run"]],
  ["make", ["deploy"], ["-n", "--dry-run"]],
  ["just", ["deploy"], ["-n", "--dry-run"]],
  ["task", ["deploy"], ["--dry"]],
];
const SIGNS =
  /\.tf$|(^|\/)(Chart\.yaml|kustomization\.yaml|Pulumi\.yaml|cdk\.json|fly\.toml|vercel\.json|netlify\.toml|wrangler\.(toml|jsonc?)|firebase\.json|serverless\.yml)$/;

const open = (...words: string[]) => [...words, "*"].filter(Boolean).join(" ");

const deploys = (words: string[]) =>
  DEPLOYERS.some(
    ([program, changes]) =>
      words.includes(program) &&
      (words.includes("--prod") ||
        changes.some((verb) => verb.split(" ").every((word) => words.includes(word)))),
  );

export const askBeforeDeploy: ReadyMade = {
  summary: "Terraform, Kubernetes, Helm and deploy tools ask first; plans and dry runs pass",
  suits(context) {
    const sign = projectFiles(context).find((file) => SIGNS.test(file));
    return sign && `${sign} describes a deployment`;
  },
  fit(context) {
    const scripts = deployScripts(context, deploys).map((words) => open(words));
    return {
      action: "ask",
      message: "It changes a live system.",
      match: [
        {
          command: [
            ...DEPLOYERS.flatMap(([program, changes]) => changes.map((verb) => open(program, verb))),
            ...scripts,
          ],
          except: DEPLOYERS.flatMap(([program, , rehearsals = []]) =>
            rehearsals.map((words) => open(program, words)),
          ),
        },
      ],
      examples: {
        stops: ["terraform -chdir=infra apply", "kubectl -n prod apply -f app.yaml", "npx vercel --prod"],
        passes: ["terraform plan", "kubectl apply --dry-run=client -f app.yaml"],
      },
    };
  },
};
