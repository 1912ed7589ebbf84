import { hasOption, optionValues, type ParsedOptions } from "../../shell/options.ts";
import type { SimpleCommand } from "../../shell/types.ts";
import { literal } from "../../shell/word.ts";
import { DELETES_REMOTE, destroysWith, WIPES_DISK } from "../destroying.ts";
import { asks, DIGITS, maybe, oneOf, oneOrMore, REST, TEXT } from "../forms.ts";
import { type Change, parseOutputs, writes, writesOutputs } from "../paths/changes.ts";
import { fileArguments, none } from "../paths/opens.ts";
import type { Program } from "../program.ts";
import { ANY, each, forms, only, spelled } from "../reading/common-rules.ts";
import { isPrinted } from "../reading/effects.ts";

/** Processes, services, disks and the network. */
export function systemPrograms(): Program[] {
  const erasing = [REST, /^(erase|zero|random|secureErase|partition|reformat|luksFormat|destroy)/, REST];
  // biome-ignore format: a table
  return [
    {
      names: [
        "ps", "pgrep", "pidof", "pstree", "free", "vmstat", "iostat", "vm_stat", "lscpu", "lsblk", "netstat",
        "who", "w", "last", "getent", "sw_vers", "lsb_release", "findmnt", "dig", "nslookup", "host", "lsmod",
        "lspci", "lsusb", "logname", "users", "pinky", "hostid", "pwdx", "pmap", "whatis", "apropos",
        "locate", "mdfind", "pbpaste", "system_profiler", "times",
      ],
      reads: ANY,
    },
    { names: ["lsof"], reads: { refused: ["-D"] } },
    { names: ["ss"], reads: { refused: ["-K", "-D", "--kill", "--diag"] } },
    {
      names: ["top"],
      reads: spelled(
        [
          oneOf(/^-(bn|l)\d+$/, ["-b", /^-n\d+$/], [oneOf("-bn", "-l", ["-b", "-n"]), DIGITS]),
          maybe(["-o", TEXT]),
        ],
        "`top -bn1`",
      ),
    },
    { names: ["mount", "umask", "hash", "history", "jobs"], reads: only([]) },
    { names: ["ulimit"], reads: only(["-a", "-n", "-s", "-u", "-c", "-H", "-S"]) },
    { names: ["sysctl"], reads: spelled(oneOf(/^-[an]+$/, [maybe("-n"), /^[\w.]+$/]), "`sysctl -n <name>`") },
    { names: ["man"], reads: only(["-k", "-f", "-w"], 2) },
    {
      names: ["crontab"], takesSuffix: true,
      reads: { needs: ["-l"], closed: true, maxOperands: 0 },
      destroys: destroysWith(DELETES_REMOTE, [REST, /^-r\b/, REST]),
    },
    {
      names: ["journalctl"],
      reads: {
        valued: [
          "-u", "-p", "-S", "-U", "-o", "-g", "-t", "--unit", "--since", "--until", "--priority", "--output",
          "--grep",
        ],
        flags: [
          "-n", "-f", "-e", "-x", "-r", "-b", "-k", "--lines", "--follow", "--no-pager", "--user",
          "--reverse",
        ],
        closed: true,
      },
    },
    {
      names: ["systemctl"],
      reads: {
        flags: ["--user", "--no-pager"],
        closed: true,
        verbs: {
          ...each(
            [
              "status", "show", "cat", "is-active", "is-enabled", "is-failed", "list-units", "list-timers",
              "list-unit-files",
            ],
            {
              refused: ["-H", "--host"],
            },
          ),
        },
      },
    },
    { names: ["kill"], reads: spelled(oneOf("-l", ["-0", oneOrMore(DIGITS)]), "`kill -0 <pid>`") },
    { names: ["tput"], reads: forms(["cols", "lines", "colors", "bold", "sgr0", "setaf *"]) },
    {
      names: ["ping"],
      reads: {
        valued: ["-c", "-W", "-w", "-t"],
        flags: ["-q", "-n", "-4", "-6"],
        needs: ["-c"],
        closed: true,
      },
    },
    { names: ["ifconfig"], reads: only(["-a"], 1) },
    {
      names: ["ip"],
      reads: forms(
        [
          "a", "addr", "address", "r", "route", "link", "addr show *", "link show *", "route show *",
          "route get *",
        ],
        ["-4", "-6", "-o", "-j"],
      ),
    },
    { names: ["dmesg", "hostnamectl", "nvidia-smi"], reads: only(["-T", "-L"]) },
    { names: ["defaults"], reads: forms(["read *", "read-type *", "domains"], ["-g"]) },
    { names: ["xattr"], reads: { flags: ["-l", "-p", "-r", "-x", "-v"], closed: true } },
    { names: ["diskutil"], takesSuffix: true, reads: forms(["list *", "info *"]), destroys: destroysWith(WIPES_DISK, erasing) },
    { names: ["launchctl"], reads: forms(["list *", "print *"]) },
    {
      names: ["xcode-select", "xcrun"],
      reads: only(["-p", "-v", "--print-path", "--version", "--show-sdk-path", "--show-sdk-version"]),
    },
    { names: ["lipo"], reads: spelled([oneOf("-info", "-archs"), oneOrMore(/^[^-@]/)], "`lipo -info`") },
    {
      names: ["wget"],
      reads: spelled(
        [maybe("-q"), oneOf(/^-q?O-$/, [/^-q?O$/, "-"], "--spider"), maybe("-q"), /^https?:\/\/./],
        "`wget -qO- <address>` (curl passes too)",
      ),
      about: asks(),
      changes: writesOutputs(["-O", "-P", "--output-document", "--directory-prefix"]),
    },
    {
      names: ["curl"],
      reads: {
        valued: [
          "-H", "-m", "-o", "-w", "-X", "-A", "-D", "-u", "--dump-header", "--user", "--header", "--max-time",
          "--connect-timeout", "--output", "--write-out", "--request", "--user-agent", "--retry",
        ],
        flags: [
          "-s", "-S", "-L", "-I", "-i", "-f", "-v", "-k", "-4", "-6", "-N", "-g", "--silent", "--show-error",
          "--location", "--head", "--include", "--fail", "--verbose", "--insecure", "--compressed",
        ],
        closed: true,
        check: whyRequestWrites,
      },
      about: asks(),
      changes: downloads,
      opens: fileArguments,
    },
    {
      names: [
        "mkfs", "mke2fs", "mkswap", "newfs", "blkdiscard", "wipefs", "fdisk", "sfdisk", "cfdisk", "gdisk",
        "sgdisk", "parted",
      ],
      takesSuffix: true,
      destroys: destroysWith(WIPES_DISK, [REST, /\/dev\//, REST], ["-l", "--list", "print"]),
    },
    {
      names: [
        "lvremove", "vgremove", "pvremove", "format-volume", "clear-disk", "remove-partition", "diskpart",
      ],
      destroys: destroysWith(WIPES_DISK, REST),
    },
    { names: ["cryptsetup", "zpool", "zfs"], takesSuffix: true, destroys: destroysWith(WIPES_DISK, erasing) },
    { names: ["format"], destroys: destroysWith(WIPES_DISK, [/^\/?\w:/, REST]) },
    { names: ["psql"], about: asks("-V"), changes: writesOutputs(["-o"]) },
    { names: ["mysql"], about: asks("-V") },
    { names: ["pg_dump", "pg_dumpall"], about: asks(), changes: writesOutputs(["-f", "--file"]) },
    { names: ["mysqldump", "mariadb-dump"], changes: writesOutputs(["-r", "--result-file"]) },
    { names: ["mariadb", "redis-cli", "mongosh"], about: asks() },
    { names: ["sqlite3"], about: asks("-version") },
    { names: ["nginx"], about: "-v" },
    { names: ["ssh-add"], opens: none },
    { names: ["ssh-agent"], prints: { setup: true } },
  ];
}

function downloads(command: SimpleCommand): Change[] {
  const keepsName = hasOption(parseOutputs(command, ["-o"]), ["-O", "--remote-name"]);
  return [...writes(keepsName ? [literal(".")] : []), ...writesOutputs(["-o"])(command)];
}

function whyRequestWrites(parsed: ParsedOptions): string | undefined {
  if (!optionValues(parsed, ["-o", "-D", "--output", "--dump-header"]).every(isPrinted))
    return "it writes a file; let the answer print";
  const isSimple =
    optionValues(parsed, ["-X", "--request"]).every(
      ({ known, text }) => known && /^(GET|HEAD)$/.test(text),
    ) &&
    optionValues(parsed, ["-w", "--write-out"]).every(
      ({ known, text }) => known && !/^@|%output/.test(text),
    ) &&
    optionValues(parsed, ["-H", "--header"]).every(
      ({ text }) => /^[\w-]+:/.test(text) && !/method/i.test(text),
    ) &&
    parsed.operands.every(({ text }) => /^(https?:\/\/|localhost[:/]|127\.0\.0\.1[:/])/.test(text));
  return isSimple ? undefined : "only a GET of an http(s) address reads";
}
