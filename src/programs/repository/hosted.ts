// A branch can also be moved through its host's API, with no git command at all.

import { hasOption, optionValues, parseOptions } from "../../shell/options.ts";
import type { Word } from "../../shell/types.ts";
import { filled } from "../../shell/word.ts";
import { checkedOut } from "./checked-out.ts";
import { ANY_BRANCH, branchOfRef, type GitCall, textsOfRef } from "./names.ts";

export const HOST_CLIENTS = ["gh", "glab", "curl"];

/**
 * The requests that move a branch, at GitHub and then GitLab. Each names it in its path or in a field,
 * and without that field it is the default branch. To merge a pull request is not among them.
 */
const REQUESTS: [path: RegExp, field?: string][] = [
  [/(?:^|\/)repos\/.+?\/git\/(refs\/.+|\*)$/],
  [/(?:^|\/)repos\/.+?\/branches\/(.+)\/rename$/],
  [/(?:^|\/)repos\/.+\/merges$/, "base"],
  [/(?:^|\/)repos\/.+?\/(?:merge-upstream$|contents\/)/, "branch"],
  [/(?:^|\/)projects\/.+\/repository\/branches\/((?!.*\/(?:un)?protect$).+)$/],
  [/(?:^|\/)projects\/.+\/repository\/(?:commits(?:\/\w+\/(?:revert|cherry_pick))?$|files\/)/, "branch"],
];
const MUTATION = /\b(updateRefs?|deleteRef|mergeBranch|createCommitOnBranch)\s*\(/;

const METHOD = ["-X", "--method", "--request"];
const API_BODY = ["-f", "-F", "--field", "--raw-field", "--input"];
const CURL_BODY = [
  "-d",
  "-F",
  "--data",
  "--data-raw",
  "--data-binary",
  "--data-urlencode",
  "--json",
  "--form",
];
const OTHER_VALUED = [
  "-H",
  "-q",
  "-t",
  "-u",
  "-o",
  "--header",
  "--jq",
  "--template",
  "--user",
  "--output",
  "--hostname",
];

/** What a body gives a field, as `name=value` or in JSON. */
function fieldIn(body: string[], name: string): string[] {
  const field = new RegExp(String.raw`(?:^|&)${name}=([^&]+)|\b${name}"?\s*:\s*"([^"]+)`, "g");
  const values = body.flatMap((text) =>
    [...text.matchAll(field)].map(([, plain, inJson]) => plain ?? inJson ?? ""),
  );
  // `@file` takes the value from a file.
  return values.length > 0 ? values.map((value) => (value[0] === "@" ? ANY_BRANCH : value)) : [ANY_BRANCH];
}

function requestedRefs(call: GitCall, bodyOptions: string[]): string[] {
  const parsed = parseOptions(call.command.source.args, {
    valued: [...METHOD, ...bodyOptions, ...OTHER_VALUED],
  });
  const texts = (words: Word[]) => words.flatMap((word) => textsOfRef(word, call));
  const body = texts(optionValues(parsed, bodyOptions));
  const methods = texts(optionValues(parsed, METHOD).slice(-1));
  const onlyReads =
    methods.length > 0 ? methods.every((method) => /^(GET|HEAD)$/i.test(method)) : body.length === 0;
  if (onlyReads) return [];
  return parsed.operands.flatMap((word) => {
    // The query is cut off first, since its `?` would read as a wildcard.
    const [address = "", query = ""] = filled(word, ANY_BRANCH).split("?");
    return (query ? [address] : texts([word])).flatMap((typed) => {
      const path = typed.replace(/%2f/gi, "/").replace(/\/+$/, "");
      if (/(^|\/)graphql$/.test(path))
        return body.some((text) => MUTATION.test(text)) ? fieldIn(body, "branchName") : [];
      const [form, field] = REQUESTS.find(([each]) => each.test(path)) ?? [];
      return field ? fieldIn([...body, query], field) : (form?.exec(path)?.slice(1) ?? []);
    });
  });
}

/** With no destination and no source, a sync only catches up, as a pull does. */
function synced(call: GitCall): string[] {
  const parsed = parseOptions(call.command.source.args, { valued: ["-b", "-s", "--branch", "--source"] });
  if (!parsed.operands[2] && !hasOption(parsed, ["-s", "--source", "--force"])) return [];
  const branch = optionValues(parsed, ["-b", "--branch"]).at(-1);
  return branch ? textsOfRef(branch, call) : [ANY_BRANCH];
}

/** The branches that a command of one of HOST_CLIENTS may move or delete. */
export function movedByHostClient(call: GitCall): string[] {
  const { command } = call;
  const [group, verb] = command.operands.map(({ text }) => text);
  if (group === "repo" && verb === "sync") return synced(call);
  if ((group === "pr" || group === "mr") && verb === "checkout")
    return textsOfRef(
      optionValues(parseOptions(command.source.args, { valued: ["-b", "--branch"] }), ["-b", "--branch"]).at(
        -1,
      ),
      call,
    );
  if (command.program !== "curl" && group !== "api") return [];
  return requestedRefs(call, command.program === "curl" ? CURL_BODY : API_BODY)
    .flatMap(branchOfRef)
    .flatMap((name) => (name === "{branch}" || name === ":branch" ? checkedOut(call) : name));
}
