// What options mean to most tools. Long ones are named without dashes and in lower case, so that
// `--updateSnapshot` and `--update-snapshot` are both `updatesnapshot`.
import type { ToolOptions } from "./rule.ts";

export const SHORT: NonNullable<ToolOptions["short"]> = { changes: ["-u", "-w", "-i"], writes: ["-o"] };
export const LINTER = { short: { writes: ["-o"], valued: ["-c", "-f", "-p", "-r", "-m"] } };
export const LONG_WITH_ONE_DASH = ["-fix", "-write", "-update", "-exec"];
export const CHANGING_FAMILIES = /^(update|write|jsonreport$|fix(?!tures?|ed|dryrun))|autoupdate/;
// biome-ignore format: a table
export const CHANGING = [
  "fix", "fixonly", "fixall", "fixtype", "unsafefixes", "autofix", "autocorrect", "autocorrectall",
  "safeautocorrect", "fixlayout", "write", "apply", "applyunsafe", "inplace", "update",
  "updatesnapshot", "updatesnapshots", "snapshotupdate", "snapshotupdateall", "inlinesnapshot",
  "suppress", "suppresserrors", "removeunusedignores", "spellingstoreunknownwords", "runagents",
  "prof", "cpuprof", "heapprof",
  "updategolden", "updatebaseline", "forceregen", "regenall", "bless", "accept", "overwrite", "record",
  "addnoqa", "addignore", "suppressall", "suppressrule", "prunesuppressions", "autogenconfig",
  "regeneratetodo", "installtypes", "createstub", "init", "save", "install", "allowdirty", "allowstaged",
  "fuzz", "clean", "delete", "push", "publish", "deploy", "pastebin", "upgrade", "upgradepackage",
  "storedurations", "benchmarksave", "benchmarkautosave", "recordmode", "vcrrecord", "inspectconfig",
];
// biome-ignore format: a table
export const RUNNING = [
  "exec", "execargv", "execute", "eval", "command", "call", "shell", "scriptshell", "shellemulator",
  "nodeoptions", "nodearg", "userconfig", "globalconfig", "toolexec", "vettool", "fixtool", "ldflags",
  "gcflags", "asmflags", "gccgoflags", "compiler", "overlay", "modfile", "runtool", "uploadpack",
  "receivepack", "editor", "git", "pdb", "pdbcls", "tx", "rsyncdir", "pythonexecutable", "registry",
  "overrideini",
];
/** Their value is a path to write to. */
export const OUTPUT =
  /^(out|output|outputs?(file|dir).*|output.*path.*|out(file|dir)|junit.*xml|junitfile|xmloutput|html|jsonfile|resultlog|basetemp|target(dir)|artifactdir|builddir|pkgdir|destination|logs?(file|dir)|.+profile(path|dump)?|.*report(er)?(file|dir|directory|log|path)|report(trace|timings|glean|pysa|bindingmemory)|.*(import|dependency)graph|tracepath|lastfailedfile|redirectwarnings|(\w*(html|xml|txt)|line(count|coverage|precision)|anyexprs)report|\w*reportsdirectory|(allure|attachments)dir|outputjson|benchmark(json|histogram)|deprecationout|timingstats|lockfilepath|debug(info|trace|actiongraph|runtimetrace)|cache(dir|directory|location|file|folder)|coverage(directory|dir)|declarationdir|tsbuildinfofile|generatetrace|.*reporterdestination|reporterout(file)|reporteroptions?|(json|sarif|text)(file)?output(file)?|gocoverdir|datafile|test(log|fuzzcache)(file|dir))$/;
/** Their value is a module to load, which may be given as code. */
// biome-ignore format: a table
export const MODULE = [
  "r", "require", "import", "loader", "experimentalloader", "config", "c", "reporter", "testreporter",
];
