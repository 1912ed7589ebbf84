import { type Form, having, many, maybe, oneOf, REST, TEXT } from "../forms.ts";
import { type Danger, OPTIONS } from "./danger.ts";

/** Commands that delete container volumes. */
export function volumeDeletions(): Danger[] {
  const engines = ["docker", "podman", "nerdctl", "docker-compose", "podman-compose", "sail"];
  const volumes = /^(-[a-z]*v[a-z]*|--volumes?(=true)?)$/;
  return [
    [engines, [OPTIONS, "volume", OPTIONS, /^(rm|remove|prune)$/, REST]],
    [
      engines,
      [
        OPTIONS,
        maybe(["compose", OPTIONS]),
        oneOf("down", [maybe("container"), "rm"], ["system", "prune"]),
        having(volumes),
      ],
    ],
    [engines, [OPTIONS, "system", "reset", REST]],
    [["supabase"], having("stop", "--no-backup")],
    [
      ["ddev", "lando", "colima", "limactl", "multipass"],
      [OPTIONS, oneOf("delete", "destroy"), REST],
    ],
  ];
}

/** What follows `kubectl delete`, where a controller makes it all again. A namespace may be called `jobs` too. */
function podsOrJobs(): Form {
  const valued =
    /^(-[fklnos]|--(as|cluster|context|field-selector|filename|grace-period|kubeconfig|kustomize|namespace|output|selector|server|timeout|user))$/;
  const option = oneOf([valued, () => true], (text = "") => text[0] === "-" && !valued.test(text));
  const named = /^(pods?|po|jobs?)\//;
  return [many(option), oneOf([/^(pods?|po|jobs?)$/, REST], [named, many(named, option)])];
}

/** Commands that delete namespaces, releases and cloud resources. */
export function cloudDeletions(): Danger[] {
  // After a subcommand that reads, `delete` is only a value, as in `list --filter delete`.
  const reads = /^([\w-]+:)*(list|describe|show|read)$|^(list|describe|get|filter)-/;
  const beforeVerb = many((text = "") => !reads.test(text), [/^-/, TEXT]);
  const deletes = /^([\w-]+:)*(delete|destroy)$/;
  const madeAgain = [maybe("kubectl"), OPTIONS, "delete", podsOrJobs()];
  // biome-ignore format: a table
  return [
    [["kubectl", "oc", "k3s", "microk8s"], [maybe("kubectl"), OPTIONS, "delete", REST], madeAgain],
    [["kubectl", "oc"], [OPTIONS, "delete", having(/^(--all|--all-namespaces|-A)(=true)?$/)]],
    [["kubectl", "oc"], [OPTIONS, "replace", having("--force")]],
    [["flux", "istioctl"], [OPTIONS, "uninstall", REST]],
    [["helm"], [OPTIONS, oneOf("uninstall", "delete", "del", "un"), REST]],
    [["terraform", "tofu", "terragrunt"], having(oneOf(["state", "rm"], ["workspace", "delete"]))],
    [["terragrunt"], oneOf(having("destroy"), having("apply", "-destroy"))],
    [["pulumi"], [OPTIONS, oneOf("down", ["stack", "rm"]), REST]],
    [["serverless", "sls", "sst"], [OPTIONS, "remove", REST]],
    [["aws"], [beforeVerb, /^(delete|terminate|purge|deregister|batch-delete)-|^schedule-key-deletion$/, REST], having(/^(help|delete-(message|tags))$/)],
    [["aws"], having("s3", "sync", "--delete")],
    [["gcloud"], having("storage", "rm", /^(-[rR]|--recursive)$/)],
    [["gsutil"], oneOf(having("rb"), having("rm", /^-\w*[rR]/), having("rsync", /^-\w*d/))],
    [["mc", "s3cmd"], [OPTIONS, oneOf(["rb", REST], [/^(rm|del)$/, having(/^(-r|--recursive)$/)])]],
    [["vault", "bao"], oneOf(["secrets", "disable", REST], ["kv", oneOf("destroy", ["metadata", "delete"]), REST])],
    [["npm", "pnpm"], [OPTIONS, "unpublish", REST]],
    [["bq"], [OPTIONS, "rm", REST]],
    [["rclone"], [OPTIONS, oneOf("purge", "delete"), REST]],
    [["az"], [beforeVerb, /^(delete-batch|purge)$/, REST]],
    [["remove-azresourcegroup", "remove-azresource", "remove-azvm", "remove-azsqldatabase", "remove-azstorageaccount", "remove-azakscluster"], [REST]],
    [["azd", "railway"], [OPTIONS, "down", REST]],
    [["heroku"], having(/^(pg:reset|apps:destroy|addons:destroy|destroy)$/)],
    [["vercel"], [OPTIONS, maybe("project", "projects"), oneOf("rm", "remove"), REST]],
    [["firebase"], having(/^database:remove$/)],
    [["docker"], [OPTIONS, oneOf("stack", "service"), oneOf("rm", "remove", "down"), REST]],
    [
      [
        "gcloud", "az", "doctl", "hcloud", "linode-cli", "oci", "scw", "openstack", "eksctl", "kops", "cdk", "cdktf", "sam",
        "fly", "flyctl", "railway", "netlify", "firebase", "wrangler", "supabase", "neonctl", "pscale", "amplify", "argocd",
        "flux", "helmfile", "vagrant", "kind", "k3d", "minikube", "skaffold",
      ],
      [beforeVerb, deletes, REST],
    ],
  ];
}
