import { resolve } from "node:path";
import { type Checkout, shown } from "../../core/checkout.ts";
import { joinTyped } from "../../core/path-spelling.ts";
import { quote } from "../../core/refusal.ts";
import { standIn } from "../../programs/paths/wildcards.ts";
import { type Call, optionalString, requiredInput } from "../runtime/payload.ts";
import { commandLineOf } from "../shared/command-line.ts";
import { whyLineLoosens } from "../shared/line-loosening.ts";
import { whyWriteLoosens } from "../shared/loosening.ts";
import { locate, writtenFile } from "../shared/tool-paths.ts";
import type { SecretsPolicy } from "./policy.ts";
import { secretShownBy } from "./search.ts";
import { leadsToSecret, type SecretTest, secretTest } from "./secret-files.ts";
import { secretInLine } from "./shell.ts";
import { whySecretPrinted } from "./variables.ts";

function secretInFile(file: string, checkout: Checkout, isSecret: SecretTest): string | undefined {
  const { written, real } = locate(file, checkout);
  return [written, ...real].find(isSecret);
}

function secretInSearch(call: Call, checkout: Checkout, isSecret: SecretTest): string | undefined {
  const path = optionalString(call.input, "path") || ".";
  const pattern = requiredInput(call, "pattern");
  const { written, real } = locate(path, checkout);
  const globs =
    call.tool === "Glob"
      ? [pattern]
      : (optionalString(call.input, "glob")?.match(/(\{[^}]*\}|[^\s,])+/g) ?? []);
  const include = globs.filter((glob) => glob[0] !== "!");
  const aimedAt = include
    .map((glob) => joinTyped(written, standIn(glob)))
    .find((glob) => leadsToSecret(glob, isSecret));
  const named = secretInFile(path, checkout, isSecret) ?? aimedAt;
  if (named || call.tool === "Glob") return named;

  const type = optionalString(call.input, "type");
  const search = {
    starts: real,
    recurses: true,
    patterns: [pattern],
    ignoresCase: call.input["-i"] === true,
    include: type ? [...include, `*.${type}`] : include,
    exclude: globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1)),
    skipsHidden: false,
    skipsIgnored: include.length === 0,
  };
  return secretShownBy(search, isSecret, call.input.output_mode === "content");
}

function secretReached(call: Call, checkout: Checkout, isSecret: SecretTest): string | undefined {
  if (call.tool === "Grep" || call.tool === "Glob") return secretInSearch(call, checkout, isSecret);
  const reads = call.tool ? call.tool === "Read" : "file_path" in call.input;
  const file = reads ? requiredInput(call, "file_path") : call.tool && writtenFile(call);
  return file ? secretInFile(file, checkout, isSecret) : undefined;
}

export function judgeSecrets(call: Call, policy: SecretsPolicy, checkout: Checkout): string | undefined {
  const isSecret = secretTest(policy, checkout);
  const isFileCall = !call.tool && "file_path" in call.input;
  const line = isFileCall ? undefined : commandLineOf(call, checkout);
  const { secret, sourced } = line
    ? secretInLine(line, isSecret)
    : { secret: secretReached(call, checkout, isSecret), sourced: [] };
  const printed = line && !secret && whySecretPrinted(line, sourced, isSecret);
  if (printed) return `${printed}.`;
  if (!secret) return line ? whyLineLoosens(line, call.agent) : whyWriteLoosens(call, checkout);
  const instead =
    "Use a template such as .env.example, list its names with cut -d= -f1, leave the file out of a search, or ask the user for what you need.";
  return `this call reaches ${quote(shown(checkout, resolve(secret)))}, which may hold secrets. ${instead}`;
}
