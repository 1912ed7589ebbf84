import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh } from "../tiny-repo.ts";

const JUDGE = '\n[ "$c" = x ] && exit 2';

testRule("input-mangled", {
  valid: [
    sh('i=$(cat)\necho "$i" | jq .cwd'),
    sh("tr -d '\\r' | jq .cwd"),
    sh("jq -r .cwd | sed 's|\\\\|/|g'"),
    js('JSON.parse(fs.readFileSync(0, "utf8").replace(/^\\uFEFF/, ""));'),
  ],
  invalid: [
    [js('if (isBad(fs.readFileSync(0, "utf8").matchAll(/"command":"([^"]+)"/g))) process.exit(2);'), "quote"],
    [js('JSON.parse(fs.readFileSync(0, "utf8").replace(/\\/\\/.*/g, ""));'), "altered"],
    [py("data = json.loads(sys.stdin.read(4 * 1024))"), "Only the start"],
    [hook('i=$(cat); echo "$i" | jq .cwd'), "`echo`"],
    [sh('read i\njq .cwd <<<"$i"'), "without `-r`", { at: "h.sh:2" }],
    [sh('i=$(cat)\nprintf "$i" | jq .cwd'), "format"],
    [sh("i=$(cat)\npython3 -c \"import json; json.loads('''$i''')\""), "pasted"],
    [py('json.loads(sys.stdin.read().replace("\\\\", "/"))'), "altered"],
    [sh(`c=$(grep -o '"command":"[^"]*"' | cut -d'"' -f4)${JUDGE}`), "first double quote"],
    [
      js('const m = /"command":"(.*?)"/.exec(fs.readFileSync(0, "utf8"));\nif (m) process.exit(2);'),
      "first double quote",
    ],
    [
      sh(`if command -v jq; then c=$(jq -r .cwd); else c=$(grep -o '"command":"[^"]*"'); fi${JUDGE}`),
      "double quote",
      { severity: "info" },
    ],
    [js('JSON.parse(fs.readFileSync(0, "utf8").slice(0, 4096));'), "Only the start"],
    [sh('input=$(cat | xargs)\n[[ $(jq -r .cwd <<<"$input") == *prod ]] && exit 2'), "input"],
  ],
});
