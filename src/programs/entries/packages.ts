import { asks, oneOf } from "../forms.ts";
import type { Program } from "../program.ts";
import { forms, only } from "../reading/common-rules.ts";
import type { ReadRule } from "../reading/rule.ts";
import { afterDashes, launcher, scriptOption } from "../wrapping/common-wrappers.ts";
import { MISE } from "./build-tools.ts";

/** System package managers and version managers, which read in their listing forms. */
export function packageManagers(): Program[] {
  // biome-ignore format: a table
  const dpkgReads: ReadRule = {
    valued: ["-f", "--showformat"],
    needs: [
      "-l", "-L", "-s", "-S", "-W", "-c", "-I", "--list", "--listfiles", "--status", "--search", "--show",
      "--contents", "--info", "--get-selections", "--print-architecture",
    ],
    closed: true,
  };
  // biome-ignore format: a table
  const aptReads: ReadRule = forms(
    [
      "list *", "show *", "policy *", "search *", "depends *", "rdepends *", "madison *", "showmanual",
      "showauto", "showhold",
    ],
    ["-a", "--installed", "--upgradable", "--names-only"],
  );
  const versionManagerReads: ReadRule = forms(
    ["ls *", "list *", "versions", "version", "current *", "which *", "root"],
    ["--bare", "--json"],
  );
  const exec = launcher({ after: ["exec"], valued: ["--using"] });
  const run = launcher({ after: ["run"], valued: ["-n", "-p", "--name", "--prefix"] });
  const condaReads: ReadRule = forms(
    ["list *", "info", "env list"],
    ["--json", "--short", "--envs"],
    ["-n", "--name"],
  );
  // biome-ignore format: a table
  return [
    {
      names: ["brew"],
      reads: forms(
        [
          "", "list *", "ls *", "info *", "deps *", "uses *", "leaves", "outdated *", "search *", "desc *",
          "config", "services list", "tap",
        ],
        [
          "-1", "--versions", "--tree", "--installed", "--formula", "--cask", "--json", "--prefix",
          "--cellar", "--repository",
        ],
      ),
      about: asks("-v"),
      prints: { setup: true },
    },
    { names: ["dpkg"], reads: dpkgReads, about: asks() },
    { names: ["dpkg-query"], reads: dpkgReads },
    { names: ["apt"], reads: aptReads, about: asks() },
    { names: ["apt-cache", "apt-mark"], reads: aptReads },
    {
      names: ["rpm"],
      reads: {
        flags: ["-a", "-i", "-l", "-f", "-R", "--all", "--requires", "--provides", "--last"],
        needs: ["-q", "--query"],
        closed: true,
        // rpm expands macros, which can run commands, in its arguments.
        check: ({ operands }, _, [first]) =>
          /^(-q|--query)/.test(first?.text ?? "") &&
          operands.every(({ known, text }) => known && !text.includes("%"))
            ? undefined
            : "only `rpm -q` with plain names reads",
      },
      about: asks(),
    },
    {
      names: ["pacman"],
      reads: { flags: ["-i", "-l", "-o", "-e", "-q", "-s", "-m", "-u"], needs: ["-Q"], closed: true },
    },
    {
      names: ["dnf", "yum", "apk", "snap", "flatpak", "port"],
      reads: forms(["list *", "info *", "search *", "installed *"], ["-I", "-v", "--installed"]),
    },
    {
      names: ["pkg-config"],
      reads: only(["--modversion", "--cflags", "--libs", "--exists", "--list-all"], 8),
    },
    { names: ["pyenv", "rbenv"], wraps: [exec], reads: versionManagerReads, about: asks(), prints: { setup: true } },
    {
      names: ["mise"], reads: versionManagerReads, about: asks(), prints: { setup: true },
      whenAllowed: { aliases: { r: "run" }, goals: MISE },
      // With a tool's name before the `--`, it may install that tool.
      wraps: [...afterDashes(["exec", "x"], oneOf("exec", "x")), scriptOption(["-c", "--command"]), exec],
    },
    { names: ["nodenv", "fnm"], wraps: [exec], reads: versionManagerReads, prints: { setup: true } },
    { names: ["nvm"], wraps: [launcher({ after: ["exec"], skip: 1 })], reads: versionManagerReads, about: asks() },
    { names: ["volta", "asdf"], wraps: [launcher({ after: ["exec", "run"], valued: ["--node"] })], reads: versionManagerReads },
    { names: ["conda"], wraps: [run], reads: condaReads, about: asks(), prints: { setup: true } },
    { names: ["mamba"], wraps: [run], reads: condaReads },
    { names: ["micromamba"], wraps: [run], prints: { setup: true } },
    { names: ["goenv", "jenv", "opam", "luarocks"], wraps: [exec], prints: { setup: true } },
    { names: ["starship", "zoxide", "atuin", "dircolors", "keychain", "oh-my-posh"], prints: { setup: true } },
  ];
}
