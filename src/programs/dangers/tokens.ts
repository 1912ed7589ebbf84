import { having, many, maybe, oneOf, REST } from "../forms.ts";
import { type Danger, OPTIONS } from "./danger.ts";

/** Commands that print a login token or a stored secret. */
export function tokenPrints(): Danger[] {
  const secretName = /token|secret|password|_auth/i;
  const secretVariable = oneOf(secretName, /_(URL|KEY)$/);
  const contents = oneOf(/^(-o=?|--output=)(yaml|json|go-template|custom-columns=.*\.data)/, [
    /^(-o|--output)$/,
    /^(yaml|json|go-template|custom-columns=.*\.data)/,
  ]);
  const secrets = /(^|,)secrets?([/,]|$)/;
  // biome-ignore format: a table
  return [
    [["gh", "glab"], oneOf(having(["auth", oneOf("token", "git-credential")]), having(["auth", "status"], /^(-t|--show-token)$/), having(["config", "get"], secretName))],
    [["git"], having([oneOf("credential", /^credential-/), oneOf("fill", "get")])],
    [["gcloud"], oneOf(having(/^print-(access|identity|refresh)-token$/), having("secrets", "versions", "access"), having("config-helper"))],
    [["az"], oneOf(having("get-access-token"), having("secret", "show"), having("keys", "list"), having("credential", "show"), having("--expose-token"))],
    [["aws"], oneOf(
      having(/^(get-(login-password|(session|federation|authorization)-token|token|secret-value|role-credentials)|export-credentials|assume-role.*|create-access-key|generate-db-auth-token|batch-get-secret-value|--with-decryption)$/),
      having("configure", "get", secretName),
    )],
    [["kubectl", "oc"], oneOf(
      having("config", "view", /^--(raw|flatten)/), having(["create", "token"]), having("whoami", /^(-t|--show-token)$/),
      having("get", secrets, contents), having("get", contents, secrets),
    )],
    [
      ["heroku", "fly", "flyctl", "turso", "azd", "wrangler", "hf", "doctl", "databricks", "argocd", "firebase", "netlify", "npm"],
      having(oneOf("auth:token", "login:ci", "generate-token", ["auth", "token"], [/^tokens?$/, "create"])),
      having("--"),
    ],
    [["heroku"], [/^config(:get)?$/, OPTIONS, maybe(secretVariable), OPTIONS]],
    [["netlify"], oneOf(having("env:list", /^--(plain|json)$/), having("env:get", secretVariable))],
    [["railway"], [oneOf("variables", "vars"), OPTIONS], having(/^--set/)],
    [["vercel"], having("pull", /^\/dev\/(stdout|stderr|fd\/)/)],
    [["firebase"], having("functions:secrets:access")],
    [["supabase"], having("api-keys")],
    [["stripe"], having("config", "--list")],
    [["npm", "pnpm", "yarn"], having("config", "get", secretName)],
    [["desktop", "osxkeychain", "wincred", "pass", "secretservice", "gcloud", "ecr-login"].map((store) => `docker-credential-${store}`), "get"],
    [["gpg", "gpg2"], having(/^--export-secret-/)],
    [["ansible-vault"], oneOf(having("view"), having("decrypt", oneOf("--output=-", ["--output", "-"])))],
    [["dotnet"], ["user-secrets", "list", REST]],
    [["artisan"], having("config:show", /^(app(\.key)?|database|services|mail|filesystems)$|secret|password/)],
    [["vault", "bao"], [oneOf(["kv", "get"], "read", ["print", "token"], ["token", oneOf("create", "lookup")]), REST]],
    [["security"], having(/^find-\w+-password$/, /^-\w*[wg]$/)],
    [["secret-tool", "keyring", "bw", "pass", "gopass"], [oneOf("lookup", "get", "show"), REST]],
    [["sops"], having(oneOf("-d", "--decrypt", "decrypt"))],
    [["rails"], having(/^credentials:(show|fetch)$/)],
    [["terraform", "tofu", "terragrunt"], oneOf(
      having(["state", "pull"]), [REST, "output", many(/^-/), /^--?json$/, many(/^-/)], having("output", secretName),
    )],
    [["mise"], ["env", OPTIONS]],
    [["pulumi"], having("--show-secrets")],
    [["doppler"], oneOf([OPTIONS, "secrets", OPTIONS], having("secrets", /^(get|download)$/), having("configure", "get", "token")), having(/^--only-names$/)],
    [["op"], oneOf([OPTIONS, "read", REST], having("get", /^--(reveal|otp|format)/), having("document", "get"))],
    [["infisical"], oneOf(["export", REST], ["secrets", maybe(["get", REST]), many(/^-/)])],
    [["dotenv", "dotenv-cli", "dotenvx"], having(oneOf("list", "get", "-p", "keypair"))],
    [["aws-vault", "direnv", "chamber", "teller", "bws"], [oneOf("export", "env", "read", ["secret", oneOf("get", "list")]), REST]],
  ];
}
