import { testRule } from "../rule-tester.ts";
import { hook, js, py, sh } from "../tiny-repo.ts";

const PY = "data = json.load(sys.stdin)\n";
const JS = 'const data = JSON.parse(fs.readFileSync(0, "utf8"));\n';

testRule("wrong-input-field", {
  valid: [
    sh('input=$(cat)\nunused() { printf %s "$input" | jq -r .toolName; }'),
    js(
      'const { z } = require("zod");\nconst call = z.object({}).transform((raw) => ({ args: raw.tool_input })).parse(JSON.parse(fs.readFileSync(0)));\nuse(call.args);',
    ),
    py('d = json.load(sys.stdin)\nload("c.yml")["rules"]'),

    sh("jq -r '.tool_input | .file_path // .notebook_path'"),
    py('d = json.load(sys.stdin)\nwrap(d.get("tool_input") or {}).get("path")'),

    js(`${JS}const input = data.toolInput || data.tool_input;\ndata.command || input.command;`),

    py(`${PY}data.get("tool_input") or data.get("toolInput")`),
    py(
      `${PY}i = data["tool_input"]\ni.get("file_path") or i.get("path") or i.get("notebook_path")\ni.get("edits")`,
    ),
    py(`${PY}data = json.load(open("config.json"))\ndata["parameters"]`),
    py(`${PY}data["tool_input"]["sql"]`, { matcher: "mcp__db__.*" }),
    py(`${PY}def limits(data):\n    return data["params"]\nlimits(config)`),
    js(
      `${JS}const { tool_name: tool, tool_input: { command = "" } = {} } = data;\ncommand.length; data.tool_input.command.length;`,
    ),
    js(`${JS}rules.map((data) => data.params);`),
    sh("jq -r .scripts.test package.json\ncurl x | jq .result\njq -r '.tool_input | .command'"),
    hook('jq -r \'"\\(.tool_input.command) - \\(.tool_input.description // "a.b")"\' >> log'),
  ],
  invalid: [
    [
      js('use("params.command".split(".").reduce((at, key) => at[key], JSON.parse(fs.readFileSync(0))));'),
      "`params`",
    ],
    [py('match json.load(sys.stdin):\n    case {"params": args}:\n        use(args)'), "`params`"],
    [py('from operator import itemgetter\nargs = itemgetter("params")(json.load(sys.stdin))'), "`params`"],
    [
      js(
        'const { z } = require("zod");\nconst call = z.object({}).parse(JSON.parse(fs.readFileSync(0)));\nuse(call.args);',
      ),
      "`args`",
    ],
    [
      js(
        "const data = JSON.parse(fs.readFileSync(0));\nconst by = { Write: ({ path }) => path };\nby[data.tool_name]?.(data.tool_input);",
        { matcher: "Edit|Write" },
      ),
      "tool_input.path",
    ],
    [
      js("const call = { get raw() { return JSON.parse(fs.readFileSync(0)); } };\nuse(call.raw.toolInput);"),
      "toolInput",
    ],
    [
      py(
        'class Call:\n    @property\n    def args(self):\n        return json.load(sys.stdin).get("toolInput")\nprint(Call().args.get("command"))',
      ),
      "toolInput",
    ],
    [sh("get() { jq -r --arg k \"$1\" '.tool_input[$k]'; }\nget filePath"), "filePath"],
    [
      py("import json, sys, types\ncall = types.SimpleNamespace(**json.load(sys.stdin))\ncall.toolName"),
      "`tool_name`",
    ],
    [js('const call = { cwd: ".", ...JSON.parse(fs.readFileSync(0)) };\ncall.toolName'), "`tool_name`"],
    [sh('i=$(cat)\nget() { jq -r "$1" <<<"$i"; }\nf=$(get .params.file_path)'), "`params`", { at: "h.sh:4" }],
    [py('d = loads(input())\nd["params"]'), "`params`"],
    [
      js('process.stdin.on("data", (d) => { const e = JSON.parse(d); execSync(e.file_path); });'),
      "`file_path`",
    ],

    [sh("jq -r '.tool_input | .path'"), "tool_input.path"],
    [py('d = json.load(sys.stdin)\np = (d.get("tool_input") or {}).get("path")'), "tool_input.path"],
    [py('d = json.load(sys.stdin)\nt = (d.get("tool_input") or {})\nt.get("path")'), "tool_input.path"],
    [
      js("const e = JSON.parse(fs.readFileSync(0));\nconst p = (e.tool_input || {}).path;"),
      "tool_input.path",
    ],
    [js("const e = await json(process.stdin);\nuse(e.params.command);"), "`params`"],

    [py(`${PY}data.get("params", {}).get("command")`), "Read `tool_input`", { at: "h.py:3" }],
    [py(`${PY}data["file_path"]`), "`tool_input.file_path`"],
    [
      py(`def path_of(event):\n    return event["toolInput"]["file_path"]\n${PY}path_of(data)`),
      "`toolInput`",
      { at: "h.py:3" },
    ],
    [
      py(
        'raw = sys.stdin.read()\nevent = json.loads(raw)\nargs = event.get("tool_input") or {}\nargs.get("path")',
        { matcher: "Edit|Write" },
      ),
      "`tool_input.file_path`",
      { at: "h.py:5" },
    ],
    [py(`${PY}data["tool_input"]["command"]`, { matcher: "Write" }), "Write never sends"],
    [py(`${PY}data.get("user_prompt")`, { event: "UserPromptSubmit" }), "Read `prompt`"],
    [py(`${PY}data["tool_result"]`, { event: "PostToolUse" }), "`tool_response`"],
    [py(`${PY}data["tool_response"]`), "PreToolUse input", { severity: "warning" }],
    [js(`${JS}data.input?.command`), "`input`", { at: "h.cjs:3" }],
    [js(`${JS}data.tool_input?.filePath`, { matcher: "*" }), "`tool_input.file_path`"],
    [
      js(
        'let raw = "";\nprocess.stdin.on("data", (c) => (raw += c));\nprocess.stdin.on("end", () => {\n  const { tool, tool_input } = JSON.parse(raw);\n});',
      ),
      "`tool_name`",
      { at: "h.cjs:5" },
    ],
    [
      js(
        "const chunks = [];\nfor await (const c of process.stdin) chunks.push(c);\nJSON.parse(Buffer.concat(chunks).toString()).arguments",
      ),
      "`arguments`",
    ],
    [js("const event = JSON.parse(await readStdin());\nevent.parameters"), "`parameters`"],
    [
      sh("input=$(cat 2>/dev/null || true)\ncmd=$(echo \"$input\" | jq -r '.tool_input.cmd // empty')"),
      "`tool_input.command`",
      { at: "h.sh:3" },
    ],
    [sh('input="$(cat)"\njq -r .command <<<"$input"'), "`tool_input.command`"],
    [sh('input=$(cat)\nfield() { printf %s "$input" | jq -r .toolName; }\nexport -f field'), "`tool_name`"],
    [hook("python3 -c \"import json,sys; print(json.load(sys.stdin)['args'])\""), "`args`"],
  ],
});
