import { optionValues, type ParsedOptions } from "../../shell/options.ts";
import { isDiscarded } from "../effects.ts";
import { ANY, only, type Reader, spelled, type Table } from "../reader.ts";

/** Processes, services, containers and plain requests. */
export function systemReaders(): Table {
  const compose: Reader = {
    valued: "-f -p --file --project-name --profile --env-file --project-directory",
    closed: true,
    verbs: {
      "ps logs ls images top port version": ANY,
      config: { refused: "-o --output --lock-image-digests" },
    },
  };
  return {
    "ps pgrep pidof pstree free vmstat iostat vm_stat lscpu lsblk netstat who w last getent sw_vers lsb_release findmnt dig nslookup host":
      ANY,
    lsof: { refused: "-D" },
    ss: { refused: "-K -D --kill --diag" },
    top: spelled(/^(-b ?-?n ?\d+|-l ?\d+)( -o \S+)?$/, "`top -bn1`"),
    "mount umask hash history jobs": only(""),
    ulimit: only("-a -n -s -u -c -H -S"),
    sysctl: spelled(/^(-[an]+|(-n )?[\w.]+)$/, "`sysctl -n <name>`"),
    man: only("-k -f -w", 2),
    crontab: { needs: "-l", closed: true, maxOperands: 0 },
    journalctl: {
      valued: "-u -p -S -U -o -g -t --unit --since --until --priority --output --grep",
      flags: "-n -f -e -x -r -b -k --lines --follow --no-pager --user --reverse",
      closed: true,
    },
    systemctl: {
      flags: "--user --no-pager",
      closed: true,
      verbs: {
        "status show cat is-active is-enabled is-failed list-units list-timers list-unit-files": {
          refused: "-H --host",
        },
      },
    },
    "docker podman": {
      valued: "--context",
      closed: true,
      verbs: {
        "ps logs images inspect version info top port stats diff history events": ANY,
        "container image volume network context system": {
          closed: true,
          verbs: { "ls list ps inspect logs top port stats diff history df info show": ANY },
        },
        compose,
      },
    },
    "docker-compose": compose,
    kubectl: {
      valued: "-n --namespace --context",
      closed: true,
      verbs: {
        "get describe logs top explain version events api-resources api-versions": {
          refused: "--kubeconfig --cache-dir --profile --profile-output --log-file --log-dir",
        },
        config: { closed: true, verbs: { "view current-context get-contexts": only("--minify") } },
        rollout: { closed: true, verbs: { "status history": { valued: "-n --namespace", closed: true } } },
      },
    },
    curl: {
      valued:
        "-H -m -o -w -X -A --header --max-time --connect-timeout --output --write-out --request --user-agent --retry",
      flags:
        "-s -S -L -I -i -f -v -k --silent --show-error --location --head --include --fail --verbose --insecure --compressed",
      closed: true,
      check: whyRequestWrites,
    },
  };
}

function whyRequestWrites(parsed: ParsedOptions): string | undefined {
  if (!optionValues(parsed, "-o --output").every(isDiscarded))
    return "it writes a file; let the answer print";
  const isPlain =
    optionValues(parsed, "-X --request").every(({ known, text }) => known && /^(GET|HEAD)$/.test(text)) &&
    optionValues(parsed, "-w --write-out").every(({ known, text }) => known && !/^@|%output/.test(text)) &&
    optionValues(parsed, "-H --header").every(({ text }) => /^[\w-]+:/.test(text) && !/method/i.test(text)) &&
    parsed.operands.every(({ text }) => /^(https?:\/\/|localhost[:/]|127\.0\.0\.1[:/])/.test(text));
  return isPlain ? undefined : "only a GET of an http(s) address reads";
}
