// node drive.mjs <cli>, with {calls, tasks: [{agent, calls}], hooks, args} on stdin: runs the CLI here against a
// scripted model that makes the main session's calls and then hands each task to its agent. It prints what each
// was given. It is a process of its own so that the model and the CLI can share a network namespace.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json, text } from "node:stream/consumers";
import { execa } from "execa";
import { CLIS } from "./clis.mjs";

const name = process.argv[2];
const cli = CLIS[name];
const { calls = [], tasks = [], hooks = true, args: more = [] } = await json(process.stdin);
const main = {
  calls: [...calls, ...tasks.flatMap(({ agent }, index) => cli.delegate(agent, `TASK-${index}`))],
};
const subagents = tasks.map(({ calls = [] }) => ({ calls: [...calls, cli.finish] }));

let answers = 0;
const server = createServer(async (request, response) => {
  const body = await text(request);
  if (request.method !== "POST") return response.writeHead(404).end();
  const seen = cli.protocol.read(JSON.parse(body));
  const [, task] = seen.user.match(/TASK-(\d+|none)/) ?? [];
  const conversation = task ? (subagents[task] ?? { calls: [] }) : main;
  conversation.seen = seen;
  const step = conversation.calls[seen.results.length];
  const events = cli.protocol.answer(
    typeof step === "function" ? step(seen.results) : step,
    `call_${answers++}`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
});
server.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
await once(server.listen(0, "127.0.0.1"), "listening");

const url = `http://127.0.0.1:${server.address().port}`;
const { args, env, homeFiles = {} } = cli.start(url, process.cwd(), hooks);
for (const [file, content] of Object.entries(homeFiles)) {
  mkdirSync(dirname(join(process.env.HOME, file)), { recursive: true });
  writeFileSync(join(process.env.HOME, file), content);
}
const { exitCode, all } = await execa(
  join(import.meta.dirname, "node_modules/.bin", cli.program ?? name),
  [...args, ...more],
  {
    // Where there is no namespace, the proxy that refuses everything keeps the CLI off the network.
    env: { ...env, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1,localhost" },
    stdin: "ignore",
    all: true,
    reject: false,
    timeout: 100_000,
  },
);
server.close().closeAllConnections();
console.log(
  JSON.stringify({ exitCode, output: all, main: main.seen, agents: subagents.map(({ seen }) => seen) }),
);
