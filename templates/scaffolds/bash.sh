#!/usr/bin/env bash
# A Claude Code hook. The call arrives as JSON on stdin. Exit 2 with a reason on stderr blocks it, and
# exit 0 lets it pass. The client takes any other exit for a pass, so here every failure blocks.
payload=$(cat)

# Your rule. Print the reason to block the call, or the word "pass".
decide() {
  set -euo pipefail
  local subject
  subject=$(field tool_input)
  if [[ $subject == *DO-NOT-TOUCH* ]]; then
    echo "This call names DO-NOT-TOUCH. Leave that alone."
  else
    echo pass
  fi
}

# Prints a field of the payload, such as cwd or tool_input.command. Fails if it is not there.
field() {
  printf %s "$payload" | node -e '
    const payload = JSON.parse(require("fs").readFileSync(0, "utf8"));
    const value = process.argv[1].split(".").reduce((part, key) => part[key], payload);
    process.stdout.write(typeof value === "string" ? value : JSON.stringify(value));
  ' "$1"
}

IFS= read -r -d '' -t 8 verdict < <(decide 2>/dev/null)
if (($? > 128)); then kill $!; else wait $!; fi 2>/dev/null
if [[ $verdict != $'pass\n' ]]; then
  echo "${verdict:-The hook could not check this call.}" >&2
  exit 2
fi
