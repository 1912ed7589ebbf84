import { hasOption, optionValues, type ParsedOptions } from "../../shell/options.ts";
import { DELETES_REMOTE, destroysWith } from "../destroying.ts";
import { many, maybe, NAME, oneOf, REST } from "../forms.ts";
import { namesWith } from "../printing/common-output.ts";
import type { Program } from "../program.ts";
import { ANY, each } from "../reading/common-rules.ts";
import type { ReadRule } from "../reading/rule.ts";

export function github(): Program {
  const groups = oneOf(
    "pr",
    "issue",
    "run",
    "repo",
    "release",
    "workflow",
    "auth",
    "label",
    "secret",
    "gist",
  );
  const method = oneOf(/^(-X|--method)=?DELETE/i, [/^(-X|--method)$/i, /^DELETE/i]);
  const refOrRepository = /git\/refs\/|^\/?repos\/[^/]+\/[^/]+$/i;
  const deletesByApi = ["api", REST, oneOf([method, REST, refOrRepository], [refOrRepository, REST, method])];
  const query = oneOf("-q", "--jq");
  const printsNames = oneOf(
    ["run", "list", many(/^[\w-]+$/), "--json", "databaseId", query, /^\.\[0?\]\.databaseId$/],
    ["pr", "diff", maybe(NAME), "--name-only"],
    ["pr", "view", maybe(NAME), "--json", /^(\w+Ref(Name|Oid)|number)$/, query, /^\.\w+$/],
  );
  return {
    names: ["gh"],
    reads: reads(),
    about: [oneOf("api", [groups, /^[a-z-]+$/]), "--help"],
    destroys: destroysWith(DELETES_REMOTE, [oneOf([/^(repo|release)$/i, /^delete/i], deletesByApi), REST]),
    prints: { content: namesWith(printsNames) },
  };
}

function reads(): ReadRule {
  const group = (verbs: string[]): ReadRule => ({
    valued: ["-R", "--repo"],
    flags: ["-h", "--help"],
    closed: true,
    verbs: each(["", ...verbs]),
  });
  // biome-ignore format: a table
  return {
    valued: ["-R", "--repo"],
    flags: ["-h", "--help", "--version"],
    closed: true,
    verbs: {
      "": ANY,
      pr: group(["view", "list", "ls", "diff", "checks", "status"]),
      issue: group(["view", "list", "ls", "status"]),
      run: group(["view", "list", "ls", "watch"]),
      ...each(["workflow", "gist", "codespace"], group(["view", "list", "ls"])),
      release: group(["view", "list", "ls", "verify"]),
      project: group(["view", "list", "ls", "item-list", "field-list"]),
      repo: {
        closed: true,
        verbs: {
          "": ANY,
          ...each(["view", "list", "ls"]),
          ...each(["deploy-key", "license", "gitignore", "autolink"], group(["list", "ls", "view"])),
          "set-default": { needs: ["-v", "--view"], closed: true, maxOperands: 0 },
        },
      },
      extension: group(["list", "ls", "search"]),
      browse: { needs: ["-n", "--no-browser"], closed: true },
      ruleset: group(["view", "list", "ls", "check"]),
      ...each(["label", "cache", "secret", "alias", "org", "ssh-key", "gpg-key"], group(["list", "ls"])),
      ...each(["config", "variable"], group(["list", "get"])),
      search: group(["code", "commits", "issues", "prs", "repos"]),
      auth: {
        closed: true,
        verbs: { status: { valued: ["-h", "--hostname"], flags: ["-a", "--active"], closed: true } },
      },
      ...each(["status", "version", "help", "completion"]),
      api: {
        valued: [
          "-X", "-H", "-q", "-t", "-f", "-F", "-p", "--method", "--header", "--jq", "--template", "--field",
          "--raw-field", "--preview", "--hostname", "--cache",
        ],
        flags: ["-i", "--include", "--paginate", "--slurp", "--silent", "--verbose"],
        closed: true,
        check: whyApiWrites,
      },
    },
  };
}

function whyApiWrites(parsed: ParsedOptions): string | undefined {
  const methods = optionValues(parsed, ["-X", "--method"]);
  const overridden = optionValues(parsed, ["-H", "--header"]).some(
    ({ text }) => !text.includes(":") || /method/i.test(text),
  );
  if (overridden || methods.some(({ known, text }) => !known || !/^(GET|HEAD)$/i.test(text)))
    return "only GET requests read";
  if (methods.length > 0 || !hasOption(parsed, ["-f", "-F", "--field", "--raw-field"])) return undefined;
  const isQuery =
    parsed.operands[0]?.known &&
    parsed.operands[0].text === "graphql" &&
    optionValues(parsed, ["-f", "-F", "--field", "--raw-field"]).every(({ known, text }) =>
      text.startsWith("query=") ? known && !/^query=@|mutation/i.test(text) : /^\w+=/.test(text),
    );
  return isQuery ? undefined : "fields make it a POST; add `-X GET`";
}
