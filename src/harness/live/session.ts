import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { tryJson } from "../../client/verdict-output.ts";
import { slashed } from "../../core/path-spelling.ts";
import { isRecord } from "../../core/record.ts";
import { serveModel } from "./model.ts";
import { type Conversation, Script, type Step } from "./script.ts";

export interface SessionOptions {
  /** The path of the Claude Code executable. */
  client: string;
  cwd: string;
  /** A scratch folder: the client keeps its state here. One session at a time may use it. */
  home: string;
  /** Folders whose trust dialog counts as accepted. */
  trusted: string[];
  steps: Step[];
  /** The whole environment, with PATH: nothing is inherited. */
  env: Record<string, string | undefined>;
  args?: string[];
  prompt?: string;
  /** In milliseconds. */
  timeout?: number;
  signal?: AbortSignal;
}

export interface Session {
  /** Undefined when the client never asked the model anything. */
  main?: Conversation;
  /** The names of the agents that the client loaded, built-in ones included. */
  agents: string[];
  /** The client's stream-json output. */
  events: ClientEvent[];
  /** Addresses other than the model's that were asked for, and refused. */
  refused: string[];
  exitCode?: number;
  timedOut: boolean;
  stderr: string;
}

export interface ClientEvent {
  type: string;
  subtype?: string;
  [key: string]: unknown;
}

/** Runs the client once in print mode against a scripted model. */
export async function runSession(options: SessionOptions): Promise<Session> {
  const { client, cwd, home, trusted, env, args = [], timeout = 60_000 } = options;
  const projects = Object.fromEntries(
    trusted.map((folder) => [slashed(folder), { hasTrustDialogAccepted: true }]),
  );
  writeFileSync(
    join(env.CLAUDE_CONFIG_DIR ?? home, ".claude.json"),
    JSON.stringify({ hasCompletedOnboarding: true, projects }),
  );
  const temp = join(home, "tmp");
  mkdirSync(temp, { recursive: true });
  const script = new Script(options.steps, options.prompt);
  const model = await serveModel(script);
  const homeEnv = {
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    CLAUDE_CODE_TMPDIR: temp,
  };
  try {
    const { stdout, stderr, exitCode, timedOut } = await execa(
      client,
      ["-p", script.prompt, "--output-format", "stream-json", "--verbose", ...args],
      {
        cwd,
        env: { ...env, ...homeEnv, ...loopbackEnv(model.url) },
        extendEnv: false,
        stdin: "ignore",
        reject: false,
        timeout,
        cancelSignal: options.signal,
      },
    );
    const events = parseEvents(stdout ?? "");
    const agents = (events.find(({ subtype }) => subtype === "init")?.agents ?? []) as string[];
    return { main: script.main, agents, events, refused: model.refused, exitCode, timedOut, stderr };
  } finally {
    model.close();
  }
}

export function loopbackEnv(url: string): Record<string, string> {
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: new URL(url).host };
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "not-a-real-key",
    // Without this, `env` in a project's settings can send the client to another provider.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    DISABLE_AUTOUPDATER: "1",
    ...proxies,
    ...Object.fromEntries(Object.entries(proxies).map(([name, value]) => [name.toLowerCase(), value])),
  };
}

/** The last line of a client that was ended may be cut short. */
function parseEvents(stdout: string): ClientEvent[] {
  return stdout.split("\n").map(tryJson).filter(isRecord) as ClientEvent[];
}
