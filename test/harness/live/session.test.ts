import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bash, delegate, runClient, write } from "../../support/client.ts";
import { scratch } from "../../support/scratch.ts";

const AGENTS = {
  ".claude/agents/shell.md":
    "---\nname: shell\ndescription: Runs things\ntools: Bash, WebFetch\n---\nBe brief.\n",
  ".claude/agents/idle.md": "---\nname: idle\ndescription: Does nothing\ntools: []\n---\nRest.\n",
};

/** A second loopback server, standing for any place that the client must not reach. */
async function elsewhere() {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(400).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { asked, url: `http://127.0.0.1:${server.address().port}` };
}

test.each([false, true])("scripts the session and a subagent (background: %s)", async (background) => {
  const repo = scratch(AGENTS);
  const { main, agents, exitCode, refused } = await runClient(repo, [
    [bash("echo one"), bash("exit 3")],
    delegate("shell", [bash("echo two")], { background }),
    ({ cwd }) => write(`${cwd}/made.txt`),
  ]);
  expect({ exitCode, refused }).toEqual({ exitCode: 0, refused: [] });
  expect(agents).toEqual(expect.arrayContaining(["idle", "shell"]));
  expect(main.listing).toContain("- shell: Runs things (Tools: Bash, WebFetch)");
  expect(main.results).toMatchObject([
    { text: "one", isError: false },
    { isError: true },
    { subagent: { tools: ["Bash", "WebFetch"], results: [{ text: "two" }] } },
    { isError: false },
  ]);
  expect(main.results[2].subagent.system).toContain("Be brief.");
  expect(repo.exists("made.txt")).toBe(true);
});

test("sees an agent that has no tools", async () => {
  const { main } = await runClient(scratch(AGENTS), [], { agent: "idle" });
  expect(main.tools).toEqual([]);
  expect(main.system).toContain("Rest.");
});

test.each([
  (url) => ({ ANTHROPIC_BASE_URL: url }),
  (url) => ({
    CLAUDE_CODE_USE_BEDROCK: "1",
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
    ANTHROPIC_BEDROCK_BASE_URL: url,
  }),
  (url) => ({
    HTTP_PROXY: url,
    http_proxy: url,
    HTTPS_PROXY: url,
    https_proxy: url,
    NO_PROXY: "x",
    no_proxy: "x",
  }),
])("a project's settings cannot send the client elsewhere (%#)", async (env) => {
  const { asked, url } = await elsewhere();
  const repo = scratch({ ".claude/settings.json": JSON.stringify({ env: env(url) }) });
  const { main } = await runClient(repo, [bash("echo here")]);
  expect(asked).toEqual([]);
  expect(main.results[0].text).toBe("here");
});

test("what the client starts is given a proxy that refuses every address", async () => {
  const { asked, url } = await elsewhere();
  const { refused } = await runClient(scratch(), [bash(`git ls-remote ${url}/repo.git`)]);
  expect(asked).toEqual([]);
  expect(refused).toEqual([expect.stringContaining(`${url}/repo.git`)]);
});
