import { globRegex } from "../../operations.ts";
import {
  absolute,
  comesFromInput,
  joinedPath,
  listOf,
  literal,
  newObject,
  not,
  operation,
  setEntry,
  sketchOf,
  stringOf,
  unknown,
} from "../../values.ts";
import { argument, keyword, unknownCall } from "../call.ts";
import { globMatcher } from "../instances.ts";
import { applying, type Row } from "./row.ts";

/** The names of a URL's parts, in either language, and what `urlPart` calls each. */
const URL_PARTS = [
  ..."href origin protocol scheme username password host hostname port pathname search"
    .split(" ")
    .map((name) => [name, name] as const),
  ["netloc", "host"],
  ["path", "pathname"],
  ["query", "search"],
] as const;

/** What builds a path or a URL, takes one apart or matches it. */
export const PATHS: Row[] = [
  [
    [
      "fnmatch.fnmatch",
      "fnmatch.fnmatchcase",
      "minimatch",
      "minimatch.minimatch",
      "micromatch.isMatch",
      "picomatch.isMatch",
      "path.matchesGlob",
    ],
    (call) => call.trace.compare("glob", argument(call, 0), argument(call, 1), call.at),
  ],
  [["picomatch", "Bun.Glob", "bun.Glob"], globMatcher],
  [
    [
      "pathlib.Path",
      "pathlib.PurePath",
      "pathlib.PurePosixPath",
      "path.normalize",
      "path.normpath",
      "path.abspath",
      "path.realpath",
      "path.resolve",
      "fs.realpathSync",
    ],
    ({ args }, name) => {
      const path = joinedPath(args);
      return /abspath|real|resolve/.test(name) ? absolute(path) : path;
    },
  ],
  [["path.join"], ({ args }) => joinedPath(args)],
  [["path.basename"], applying("basename")],
  [["path.dirname"], applying("dirname")],
  [["path.extname"], applying("extension")],
  [["path.splitext"], ({ args }) => listOf([unknown(...args), operation("extension", args)])],
  [["path.split"], ({ args }) => listOf([operation("dirname", args), operation("basename", args)])],
  [
    ["path.parse"],
    ({ args, at }) => {
      const parts = { ...newObject(at), open: true };
      setEntry(parts, "dir", operation("dirname", args), at);
      setEntry(parts, "base", operation("basename", args), at);
      setEntry(parts, "ext", operation("extension", args), at);
      setEntry(parts, "name", unknown(...args), at);
      return parts;
    },
  ],
  [
    ["URL", "url.URL", "URL.parse", "urllib.parse.urlparse", "urllib.parse.urlsplit"],
    (call) => {
      const [url] = call.args;
      if (stringOf(url)?.startsWith("file:///dev/"))
        return literal(sketchOf(argument(call, 0)).slice(7), call.at);
      if (!url || !comesFromInput(url) || call.args.length > 1) return unknownCall(call);
      const parts = { ...newObject(call.at), open: true };
      for (const [key, part] of URL_PARTS)
        setEntry(parts, key, operation("urlPart", [url, literal(part)]), call.at);
      setEntry(parts, "searchParams", unknown(url), call.at);
      return parts;
    },
  ],
  [["URL.canParse"], (call) => not(not(operation("urlPart", [argument(call, 0), literal("href")])))],
  [["path.relative"], applying("relative")],
  [
    ["path.relpath"],
    (call) =>
      operation("relative", [
        call.args[1] ?? keyword(call, "start") ?? operation("env", [literal("PWD")]),
        argument(call, 0),
      ]),
  ],
  [
    ["fnmatch.translate"],
    ({ args: [glob = unknown()], at }) =>
      /^[^()[]+$/.test(stringOf(glob) ?? "") ? literal(globRegex(sketchOf(glob)).source, at) : unknown(glob),
  ],
];
