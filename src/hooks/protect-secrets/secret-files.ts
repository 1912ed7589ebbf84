import type { Checkout } from "../../core/checkout.ts";
import { firstCovering, firstGranting } from "../../core/globs.ts";
import { spelled } from "../../core/path-spelling.ts";
import { entryAt, fold, realPath, resolved } from "../../core/real-paths.ts";
import { remembered } from "../../core/remembered.ts";
import { textOf } from "../../programs/paths/search.ts";
import type { SecretsPolicy } from "./policy.ts";

/** No file has a longer name, so such a word is text. */
const NOT_A_PATH = /[^/]{256}|^.{4096}/s;

const NAMES = [
  /\.env([._-].*|rc(\..*)?|~)?|.+\.env|\.dev\.vars(\..*)?|\.flaskenv/,
  /id_(rsa|dsa|ecdsa|ed25519).*|ssh_host_\w+_key|.+\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab)/,
  /\.?(credentials|secrets?)\.(json|ya?ml|toml|ini|xml|txt|properties)/,
  /\.?credentials|\.secrets?|.+\.(tfvars|tfstate)(\.json|\.backup)?/,
  /(service[-_]?account|client_secret).*\.json|.*-adminsdk-.*\.json|kubeconfig/,
  /[._]netrc|\.(npmrc|pypirc|pgpass|my\.cnf|mylogin\.cnf|htpasswd|git-credentials|vault-token|s3cfg|boto|dockercfg)/,
];
const PLACES = [
  /\.(ssh|gnupg|aws|azure|password-store)(\/.*)?|\.config\/gcloud(\/.*)?/,
  /\.kube\/config|\.docker\/config\.json|\.config\/gh\/hosts\.yml|\.codex\/auth\.json|\.m2\/settings\.xml/,
  /appdata\/roaming\/(gcloud(\/.*)?|gnupg(\/.*)?|github cli\/hosts\.yml|postgresql\/pgpass\.conf)/,
  /etc\/g?shadow|proc\/[^/]+\/environ|run\/secrets\/.+/,
];
const anyOf = (patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");
const SECRET = new RegExp(`/((?=[^/]*$)(${anyOf(NAMES)})|${anyOf(PLACES)})$`, "s");
export const TEMPLATE =
  /[/._-](example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.(env|json|ya?ml|toml|tfvars))?$/;
const PUBLIC = /\.(pub|d\.ts|md)$|\/\.ssh\/(known_hosts|config|authorized_keys)$|\/\.aws\/config$/;

/** A chart's Secret, with no value of its own under `data` or `stringData`. */
function isOnlyFilledIn(text: string): boolean {
  const [, ...data] = text.split(/^(?:stringD|d)ata:/m);
  const lines = data.flatMap((part) => part.split(/^(?:\w|---)/m, 1).flatMap((each) => each.split("\n")));
  const isFilledIn = (line: string) => /^([\w.-]+: *)?("?\{\{[^"]*\}\}"?)?$/.test(line.trim());
  return /^kind: Secret\b/m.test(text) && lines.every(isFilledIn);
}

/** Some names are shared with everyday things: a virtualenv, a chart, a certificate, npm's settings. */
function provesHarmless(path: string, name: string): boolean {
  if (/\/(\.env|[^/]*credentials)$/.test(name) && entryAt(path)?.isDirectory()) return true;
  if (/\/templates\/.*secrets?\.ya?ml$/.test(name)) return isOnlyFilledIn(textOf(path) ?? "");
  if (name.endsWith(".pem"))
    return /^(?!.*PRIVATE).*BEGIN (CERTIFICATE|PUBLIC KEY)/s.test(textOf(path) ?? "");
  return (
    name.endsWith("/.npmrc") &&
    !/(_auth\w*|_password)\s*=\s*(?!["']?\$\{)\S|:\/\/[^/\s]+:[^/\s]+@/i.test(textOf(path) ?? "_auth=x")
  );
}

export type SecretTest = (path: string) => boolean;

const testsOf = remembered((policy: SecretsPolicy) =>
  remembered((checkout: Checkout) => newTest(policy, checkout)),
);

/** Tests a path that has no links in it. Calls with one policy and checkout get one test, and share what it found. */
export const secretTest = (policy: SecretsPolicy, checkout: Checkout) => testsOf(policy)(checkout);

function newTest(policy: SecretsPolicy, checkout: Checkout): SecretTest {
  return (path) => {
    const name = fold(path);
    const isBuiltIn =
      SECRET.test(name) && !TEMPLATE.test(name) && !PUBLIC.test(name) && !provesHarmless(path, name);
    // Most policies add no glob, and so never load the code that matches one.
    const isAdded = () => policy.protect.length > 0 && Boolean(firstCovering(policy.protect, checkout, path));
    return (isBuiltIn || isAdded()) && !firstGranting(policy.allow, checkout, path);
  };
}

/** Whether an absolute path, in which `*` may stand for a wildcard, names a secret or leads to one. */
export function leadsToSecret(typed: string, isSecret: SecretTest): boolean {
  const path = spelled(typed);
  if (path.length > 255 && NOT_A_PATH.test(path)) return false;
  // `.env*` aims at `.env` and `*.pem` at `x.pem`, but a lone `*` at nothing in particular.
  const spellings = path.includes("*")
    ? [path.replaceAll("*", "x"), path.replace(/(?<=[^/*])\*+/g, "")]
    : [path];
  return spellings.some((spelling) => {
    const written = resolved(spelling);
    if (isSecret(written)) return true;
    const real = realPath(spelling);
    return real !== written && isSecret(real);
  });
}
